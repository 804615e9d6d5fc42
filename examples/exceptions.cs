// A tour of exceptions. Run it with: scripts/run examples/exceptions.cs
// Add --trace-throws to watch the unwinder walk the frames.
using System.Runtime.CompilerServices;

static class Program
{
    static void Main()
    {
        Console.WriteLine("1. A catch takes the exception.");
        try
        {
            new Account(100).Withdraw(250);
        }
        catch (OverdraftException e)
        {
            Console.WriteLine($"   catch: {e.Message}");
        }

        Console.WriteLine("2. Filters run first, then the finally blocks on the way to the handler.");
        try
        {
            Transfer(new Account(10), 40);
        }
        catch (OverdraftException e) when (Filter("short by over 100", e.Shortfall > 100))
        {
            Console.WriteLine("   catch: a large overdraft");
        }
        catch (OverdraftException e) when (Filter("short by over 10", e.Shortfall > 10))
        {
            Console.WriteLine("   catch: a small overdraft");
        }

        Console.WriteLine("3. A null dereference is a page fault, and the trace has files and lines.");
        try
        {
            Transfer(null!, 1);
        }
        catch (NullReferenceException e)
        {
            Console.WriteLine($"   catch: {e}");
        }
    }

    static bool Filter(string question, bool answer)
    {
        Console.WriteLine($"   filter: {question}? {answer}");
        return answer;
    }

    static void Transfer(Account from, int amount)
    {
        try
        {
            Charge(from, amount);
        }
        finally
        {
            Console.WriteLine("   finally: the transfer is closed");
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Charge(Account account, int amount)
    {
        int fee = account.Balance < 50 ? 1 : 0;
        account.Withdraw(amount + fee);
    }
}

sealed class Account(int balance)
{
    public int Balance = balance;

    public void Withdraw(int amount)
    {
        if (amount > Balance)
            throw new OverdraftException(amount - Balance);
        Balance -= amount;
    }
}

sealed class OverdraftException(int shortfall) : Exception($"The account is short by {shortfall}.")
{
    public int Shortfall { get; } = shortfall;
}
