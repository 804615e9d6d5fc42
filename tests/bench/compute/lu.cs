// LU decomposition with pivoting: compound assignment to the elements of a jagged array.
using System;

static class Program
{
    static void Decompose(double[][] a)
    {
        int n = a.Length;
        for (int k = 0; k < n; k++)
        {
            int pivot = k;
            for (int i = k + 1; i < n; i++)
                if (Math.Abs(a[i][k]) > Math.Abs(a[pivot][k]))
                    pivot = i;
            (a[pivot], a[k]) = (a[k], a[pivot]);
            for (int i = k + 1; i < n; i++)
            {
                double factor = a[i][k] /= a[k][k];
                for (int j = k + 1; j < n; j++)
                    a[i][j] -= factor * a[k][j];
            }
        }
    }

    static void Main(string[] args)
    {
        int n = 250 * Harness.Scale(args);
        Harness.Run(n * n, () =>
        {
            var a = new double[n][];
            ulong seed = 1;
            for (int i = 0; i < n; i++)
            {
                a[i] = new double[n];
                for (int j = 0; j < n; j++)
                    a[i][j] = ((seed = seed * 6364136223846793005 + 1) >> 40) / 1e6;
            }
            Decompose(a);
            return (long)(a[n - 1][n - 1] * 1e6);
        });
    }
}
