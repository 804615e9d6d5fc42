using System;

namespace Redline.Runtime;

/// <summary>One line of a stack trace: a row of ehtable.Place, with its texts decoded.</summary>
internal sealed unsafe class Place
{
    private const int CacheSize = 512;

    /// <summary>Places never change, so threads share this without a lock, and a collision costs only time.</summary>
    private static Place?[]? s_cache;

    private readonly uint _id;
    private readonly Unwinder.Description _description;
    private string? _text;

    private Place(uint id)
    {
        Unwinder.Description description;
        Unwinder.Describe(id, &description);
        (_id, _description) = (id, description);
    }

    public string Assembly => _description.Assembly.ToString();

    /// <summary>The full name, with '+' before a nested type, or "" for a global method.</summary>
    public string Type => _description.Type.ToString();

    public string Name => _description.Name.ToString();

    public string? File => Line == 0 ? null : _description.File.ToString();

    public int Line => (int)_description.Line;

    public bool IsHidden => _description.Hidden;

    public bool IsAsync => _description.Async;

    /// <summary>The place that this one was inlined into.</summary>
    public Place? Caller => Get(_description.Caller);

    /// <summary>The innermost place at a return address.</summary>
    public static Place? At(uint address) => Get(Unwinder.PlaceAt(address));

    /// <summary>The line as a trace prints it.</summary>
    public string ToString(bool withFile)
    {
        if (withFile && Line != 0)
        {
            return _text ??= string.Concat(Format(), " in ", File, ":line " + Line.ToString());
        }

        return Line != 0 ? Format() : _text ??= Format();
    }

    private string Format()
    {
        string type = Type.Replace('+', '.');
        return string.Concat("   at ", type, type.Length == 0 ? "" : ".", Name + _description.Parameters.ToString());
    }

    private static Place? Get(uint id)
    {
        if (id == 0)
        {
            return null;
        }

        ref Place? slot = ref (s_cache ??= new Place?[CacheSize])[id % CacheSize];
        Place? place = slot;
        return place?._id == id ? place : slot = new Place(id);
    }
}
