using System;

namespace Redline.Runtime;

/// <summary>Turns return addresses into source frames, innermost first, and those into .NET's text.</summary>
internal sealed unsafe class Trace
{
    private Frame[] _frames = new Frame[8];

    public int Count { get; private set; }

    public ref Frame this[int index] => ref _frames[index];

    /// <summary>The frames that an exception has crossed.</summary>
    public static Trace Of(Exception exception)
    {
        // Segments are linked newest first, and there may be too many to recurse through.
        var newest = (TraceSegment?)exception._stackTrace;
        int count = 0;
        for (TraceSegment? segment = newest; segment is not null; segment = segment.Earlier)
        {
            count++;
        }

        var segments = new TraceSegment[count];
        for (TraceSegment? segment = newest; segment is not null; segment = segment.Earlier)
        {
            segments[--count] = segment;
        }

        var trace = new Trace();
        for (int first = 0, end = 1; first < segments.Length; first = end++)
        {
            while (end < segments.Length && segments[end].Join == TraceJoin.Continued)
            {
                end++;
            }

            trace.AddSearch(new ReadOnlySpan<TraceSegment>(segments, first, end - first));
        }

        return trace;
    }

    /// <summary>The frames of the calling thread.</summary>
    public static Trace OfCurrentThread()
    {
        var addresses = new uint[(int)Unwinder.Capture(null, 0, 0)];
        fixed (uint* buffer = addresses)
        {
            Unwinder.Capture(buffer, addresses.Length, addresses.Length);
        }

        var trace = new Trace();
        trace.Add(addresses);
        return trace;
    }

    /// <summary>Adds the frames that one throw, or rethrow, crossed on its way to a handler.</summary>
    private void AddSearch(ReadOnlySpan<TraceSegment> segments)
    {
        int start = Count;
        foreach (TraceSegment segment in segments)
        {
            Add(segment.Addresses);
        }

        Count = Math.Max(start, Count - segments[^1].Unreached);
        if (start > 0 && segments[0].Join == TraceJoin.Redispatched)
        {
            _frames[start - 1].EndsEarlierThrow = true;
        }

        // The frame that rethrows is there already, with the line where the exception first reached it.
        if (start > 0 && Count > start && segments[0].Join == TraceJoin.Rethrown)
        {
            Count--;
            Array.Copy(_frames, start + 1, _frames, start, Count - start);
        }
    }

    private void Add(ReadOnlySpan<uint> addresses)
    {
        foreach (uint address in addresses)
        {
            for (Place? place = Place.At(address); place is not null; place = place.Caller)
            {
                Add(new Frame(place, withFile: true, endsEarlierThrow: false));
            }
        }
    }

    public void Add(Frame frame)
    {
        if (Count == _frames.Length)
        {
            Array.Resize(ref _frames, 2 * Count);
        }

        _frames[Count++] = frame;
    }

    /// <summary>Joins the lines, with no newline after the last. As in .NET, the last frame is shown even if it is hidden.</summary>
    public override string ToString()
    {
        var lines = new string[2 * Count];
        int count = 0;
        for (int i = 0; i < Count; i++)
        {
            Frame frame = _frames[i];
            if (!frame.Place.IsHidden || i == Count - 1)
            {
                lines[count++] = frame.Place.ToString(frame.WithFile);
                if (frame.EndsEarlierThrow && !frame.Place.IsAsync)
                {
                    lines[count++] = SR.Exception_EndStackTraceFromPreviousThrow;
                }
            }
        }

        return string.Join('\n', lines, 0, count);
    }

    public struct Frame(Place place, bool withFile, bool endsEarlierThrow)
    {
        public readonly Place Place = place;
        public readonly bool WithFile = withFile;
        public bool EndsEarlierThrow = endsEarlierThrow;
    }
}
