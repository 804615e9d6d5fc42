using System;
using System.Globalization;

namespace Redline.Runtime;

[Replaces("System.Globalization.TextInfo")]
internal static unsafe class TextInfoReplacements
{
    /// <summary>A culture's casing is the invariant one, but for the letters that the invariant one leaves alone, and Turkish i.</summary>
    [Replace]
    private static void IcuChangeCase(TextInfo self, char* source, int length, char* destination, int capacity, bool toUpper)
    {
        var text = new ReadOnlySpan<char>(source, length);
        var changed = new Span<char>(destination, capacity);
        if (toUpper)
        {
            InvariantModeCasing.ToUpper(text, changed);
        }
        else
        {
            InvariantModeCasing.ToLower(text, changed);
        }

        if (self.HasEmptyCultureName)
        {
            return;
        }

        bool turkish = self._textInfoName.Split('-')[0] is "tr" or "az";
        for (int i = 0; i < length; i++)
        {
            changed[i] = (text[i], toUpper) switch
            {
                ('i', true) when turkish => '\u0130',
                ('I', false) when turkish => '\u0131',
                ('\u0131', true) => 'I',
                ('\u0130', false) => 'i',
                ('\u017F', true) => 'S',
                _ => changed[i],
            };
        }
    }
}
