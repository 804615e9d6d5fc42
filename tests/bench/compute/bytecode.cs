// A stack machine: one switch in a loop, whose next case depends on what it has just computed.
enum Op : byte { Push, Load, Store, Add, Subtract, Multiply, Remainder, Less, JumpIfZero, Jump, Duplicate, Halt }

sealed class Machine
{
    readonly long[] stack = new long[64], variables = new long[8];
    int top;

    void Push(long value) => stack[top++] = value;

    long Pop() => stack[--top];

    public long Run((Op, int)[] code)
    {
        for (int next = 0; ;)
        {
            (Op op, int operand) = code[next++];
            long right;
            switch (op)
            {
                case Op.Push: Push(operand); break;
                case Op.Load: Push(variables[operand]); break;
                case Op.Store: variables[operand] = Pop(); break;
                case Op.Add: Push(Pop() + Pop()); break;
                case Op.Subtract: right = Pop(); Push(Pop() - right); break;
                case Op.Multiply: Push(Pop() * Pop()); break;
                case Op.Remainder: right = Pop(); Push(Pop() % right); break;
                case Op.Less: right = Pop(); Push(Pop() < right ? 1 : 0); break;
                case Op.JumpIfZero: if (Pop() == 0) next = operand; break;
                case Op.Jump: next = operand; break;
                case Op.Duplicate: right = Pop(); Push(right); Push(right); break;
                case Op.Halt: return variables[1];
            }
        }
    }
}

static class Program
{
    static void Main(string[] args)
    {
        int count = 300_000 * Harness.Scale(args);
        (Op, int)[] sumOfSquares =
        [
            (Op.Load, 0), (Op.Push, count), (Op.Less, 0), (Op.JumpIfZero, 17),
            (Op.Load, 1), (Op.Load, 0), (Op.Duplicate, 0), (Op.Multiply, 0), (Op.Add, 0), (Op.Push, 1_000_003), (Op.Remainder, 0), (Op.Store, 1),
            (Op.Load, 0), (Op.Push, 1), (Op.Add, 0), (Op.Store, 0), (Op.Jump, 0),
            (Op.Halt, 0),
        ];
        Harness.Run(count, () => new Machine().Run(sumOfSquares));
    }
}
