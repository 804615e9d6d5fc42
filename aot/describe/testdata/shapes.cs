Shape[] shapes = [new Square(), new Circle(), new Cube()];
return shapes[args.Length].Sides() + ((IRound)shapes[args.Length + 1]).Radius() + ((IRound)new Wheel()).Radius();

interface IRound { int Radius(); }

abstract class Shape { public abstract int Sides(); }

class Square : Shape { public override int Sides() => 4; }

class Circle : Shape, IRound
{
    public override int Sides() => 0;
    public int Radius() => 1;
}

class Cube : Square;

class Wheel : IRound { public int Radius() => 2; }
