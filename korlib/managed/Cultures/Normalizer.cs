using System;
using System.Collections.Generic;
using System.Text;

namespace Redline.Runtime;

/// <summary>The normalization forms of UAX #15, from the tables of culture.NormalizationTables.</summary>
internal readonly unsafe struct Normalizer(nint canonical, nint compatible, nint composites)
{
    private const int FirstSyllable = 0xAC00, FirstLead = 0x1100, FirstVowel = 0x1161, BeforeTail = 0x11A7;
    private const uint Leads = 19, Vowels = 21, Tails = 28, Syllables = Leads * Vowels * Tails;

    [Import("GlobalizationNative_IsNormalized")]
    private static int IsNormalized(NormalizationForm form, char* source, int length)
    {
        var text = new ReadOnlySpan<char>(source, length);
        return text.SequenceEqual(CultureKernel.NormalizationTables().Normalize(text, form)) ? 1 : 0;
    }

    [Import("GlobalizationNative_NormalizeString")]
    private static int NormalizeString(NormalizationForm form, char* source, int length, char* destination, int capacity)
    {
        string normal = CultureKernel.NormalizationTables().Normalize(new ReadOnlySpan<char>(source, length), form);
        normal.TryCopyTo(new Span<char>(destination, capacity));
        return normal.Length;
    }

    private string Normalize(ReadOnlySpan<char> text, NormalizationForm form)
    {
        var characters = new List<Character>(text.Length);
        foreach (Rune rune in text.EnumerateRunes())
        {
            Decompose(rune.Value, form is NormalizationForm.FormKC or NormalizationForm.FormKD, characters);
        }

        int count = form is NormalizationForm.FormC or NormalizationForm.FormKC ? Compose(characters) : characters.Count;
        var result = new StringBuilder(count);
        for (int i = 0; i < count; i++)
        {
            result.Append(char.ConvertFromUtf32(characters[i].Value));
        }

        return result.ToString();
    }

    /// <summary>Adds the parts of a code point, and keeps marks in the order of their classes.</summary>
    private void Decompose(int c, bool compatibly, List<Character> characters)
    {
        if ((uint)(c - FirstSyllable) is var syllable && syllable < Syllables)
        {
            characters.Add(new Character(FirstLead + (int)(syllable / (Vowels * Tails)), 0));
            characters.Add(new Character(FirstVowel + (int)(syllable / Tails % Vowels), 0));
            if (syllable % Tails != 0)
            {
                characters.Add(new Character(BeforeTail + (int)(syllable % Tails), 0));
            }

            return;
        }

        ReadOnlySpan<ulong> parts = compatibly ? CultureKernel.List(compatible, c).Span : [];
        parts = parts.IsEmpty ? CultureKernel.List(canonical, c).Span : parts;
        if (parts.IsEmpty)
        {
            characters.Add(new Character(c, 0));
        }

        foreach (ulong part in parts)
        {
            var character = new Character((int)part, (int)(part >> 32));
            int at = characters.Count;
            while (character.Class != 0 && at > 0 && characters[at - 1].Class > character.Class)
            {
                at--;
            }

            characters.Insert(at, character);
        }
    }

    /// <summary>Joins each character to the starter before it, where nothing between blocks that, and returns how many are left.</summary>
    private int Compose(List<Character> characters)
    {
        int count = 0, starter = -1;
        for (int i = 0; i < characters.Count; i++)
        {
            Character character = characters[i];
            bool reaches = starter >= 0 && (starter == count - 1 || characters[count - 1].Class < character.Class);
            if (reaches && Composite(characters[starter].Value, character.Value) is > 0 and int composite)
            {
                characters[starter] = new Character(composite, 0);
                continue;
            }

            starter = character.Class == 0 ? count : starter;
            characters[count++] = character;
        }

        return count;
    }

    private int Composite(int first, int second)
    {
        uint lead = (uint)(first - FirstLead), vowel = (uint)(second - FirstVowel), syllable = (uint)(first - FirstSyllable);
        if (lead < Leads && vowel < Vowels)
        {
            return FirstSyllable + (int)((lead * Vowels + vowel) * Tails);
        }

        if (syllable < Syllables && syllable % Tails == 0 && (uint)(second - BeforeTail - 1) < Tails - 1)
        {
            return first + second - BeforeTail;
        }

        foreach (ulong pair in CultureKernel.List(composites, first).Span)
        {
            if ((int)pair == second)
            {
                return (int)(pair >> 32);
            }
        }

        return 0;
    }

    private readonly record struct Character(int Value, int Class);
}
