// Runs under dotnet at build time, and prints what its ICU and its time zone files say. See survey.go for the output.
using System.Diagnostics;
using System.Globalization;
using System.Runtime.InteropServices;
using System.Text;

using var output = new StreamWriter(Console.OpenStandardOutput(), new UTF8Encoding(false), 1 << 16);
Survey.Output = output;
switch (args[0])
{
    case "version":
        Survey.Version();
        break;
    case "root":
        new Collation("").Print("root");
        break;
    case "normalization":
        Survey.Normalization();
        break;
    case "cultures":
        Survey.Cultures(args[1..]);
        break;
    case "zones":
        Survey.Zones(args[1..]);
        break;
}

static unsafe class Survey
{
    const string Shim = "libSystem.Globalization.Native";
    const char Separator = '\u001f';
    const int Capacity = 512;

    public static TextWriter Output = null!;
    static readonly List<string> s_enumerated = [];

    public static IEnumerable<string> CodePoints() => Enumerable.Range(0, 0x110000).Where(Rune.IsValid).Select(char.ConvertFromUtf32);

    public static void Map(string text, IEnumerable<ulong> elements) =>
        Output.WriteLine($"map {string.Join(',', text.EnumerateRunes().Select(r => r.Value))} {string.Join(',', elements)}");

    static void Entry(string name, byte[] data) => Output.WriteLine($"entry {Convert.ToBase64String(data)} {name}");

    public static void Version()
    {
        _ = CultureInfo.InvariantCulture.CompareInfo; // loads ICU
        Entry("version", BitConverter.GetBytes(GetIcuVersion()));
    }

    public static void Normalization()
    {
        var combiningClass = (delegate* unmanaged<int, byte>)Icu.Function("u_getCombiningClass");
        var compose = (delegate* unmanaged<nint, int, int, int>)Icu.Function("unorm2_composePair");
        var decomposeOnce = (delegate* unmanaged<nint, int, char*, int, int*, int>)Icu.Function("unorm2_getRawDecomposition");
        int error = 0;
        nint formC = ((delegate* unmanaged<int*, nint>)Icu.Function("unorm2_getNFCInstance"))(&error);
        string[] all = [.. CodePoints().Where(c => c != "\uFFFE" && !Collation.IsHangul(c))];
        ulong[] Classed(string text) => [.. text.EnumerateRunes().Select(r => (ulong)combiningClass(r.Value) << 32 | (uint)r.Value)];

        Output.WriteLine("table canonical");
        foreach (string c in all.Where(c => !c.IsNormalized(NormalizationForm.FormD) || combiningClass(char.ConvertToUtf32(c, 0)) != 0))
        {
            Map(c, Classed(c.Normalize(NormalizationForm.FormD)));
        }

        Output.WriteLine("table compatible");
        foreach (string c in all.Where(c => c.Normalize(NormalizationForm.FormKD) != c.Normalize(NormalizationForm.FormD)))
        {
            Map(c, Classed(c.Normalize(NormalizationForm.FormKD)));
        }

        Output.WriteLine("table composites");
        var pairs = new List<(string First, ulong Second)>();
        char* buffer = stackalloc char[Capacity];
        foreach (int c in all.Select(c => char.ConvertToUtf32(c, 0)))
        {
            int length = Math.Max(0, decomposeOnce(formC, c, buffer, Capacity, &error));
            if (length > 0 && new string(buffer, 0, length).EnumerateRunes().ToArray() is [Rune a, Rune b] && compose(formC, a.Value, b.Value) == c)
            {
                pairs.Add((a.ToString(), (ulong)c << 32 | (uint)b.Value));
            }
        }

        foreach (var group in pairs.GroupBy(pair => pair.First, pair => pair.Second))
        {
            Map(group.Key, group);
        }
    }

    public static void Zones(string[] ids)
    {
        if (ids.Contains("*"))
        {
            string[] listed = [.. TimeZoneInfo.GetSystemTimeZones().Select(zone => zone.Id)];
            Entry("*", Encoding.UTF8.GetBytes(string.Join(Separator, listed)));
            ids = [.. ids, .. listed];
        }

        string folder = Environment.GetEnvironmentVariable("TZDIR") ?? "/usr/share/zoneinfo";
        foreach (string id in ids.Distinct())
        {
            TimeZoneInfo.ClearCachedData(); // whose keys ignore case, unlike the files
            if (id != "UTC" && TimeZoneInfo.TryFindSystemTimeZoneById(id, out TimeZoneInfo? zone))
            {
                string file = !zone.HasIanaId && TimeZoneInfo.TryConvertWindowsIdToIanaId(id, out string? iana) ? iana : id;
                Entry(id, File.ReadAllBytes(Path.Combine(folder, file)));
                Entry(id + " names", Encoding.UTF8.GetBytes(string.Join(Separator, zone.DisplayName, zone.StandardName, zone.DaylightName)));
            }
        }
    }

    public static void Cultures(string[] candidates)
    {
        var known = CultureInfo.GetCultures(CultureTypes.AllCultures).Select(culture => culture.Name).Where(name => name != "").ToArray();
        if (candidates.Contains("*"))
        {
            Entry("*", Encoding.UTF8.GetBytes(string.Concat(known.Select(name => (char)name.Length + name))));
            candidates = [.. candidates, .. known];
        }

        var names = new SortedSet<string>(StringComparer.OrdinalIgnoreCase) { "" };
        foreach (string name in candidates.Where(name => name != "*" && IsPredefinedLocale(name)))
        {
            names.Add(name);
            for (CultureInfo culture = CultureInfo.GetCultureInfo(name); culture.Name != ""; culture = culture.Parent)
            {
                names.UnionWith([culture.Name, CultureInfo.CreateSpecificCulture(culture.Name).Name]);
            }
        }

        var printed = new HashSet<string> { new Collation("").Identity };
        foreach (string name in names)
        {
            var collation = new Collation(name);
            if (printed.Add(collation.Identity))
            {
                collation.Print(collation.Identity);
            }

            // A culture has a name in every other. The square of a long list would be too much.
            string[] viewers = names.Count <= 32 ? [.. names] : ["", "en", name];
            string formats = string.Concat(Formats(name, viewers).Select(fact => $"\n{fact.Key}\t{fact.Value}"));
            Entry("culture " + name.ToLowerInvariant(), Encoding.UTF8.GetBytes($"{formats}\ncollation\t{collation.Identity}\n"));
        }
    }

    // Records each answer that .NET's shim gives about a culture. CultureImports.cs gives them again.
    static List<(string Key, string Value)> Formats(string name, string[] viewers)
    {
        var facts = new List<(string, string)>();
        char* text = stackalloc char[Capacity];
        void Add(bool found, string key, string? value = null)
        {
            if (found)
            {
                facts.Add((key, value ?? new string(text)));
            }
        }

        Add(GetLocaleName(name, text, Capacity), "name");
        Add(GetLocaleTimeFormat(name, 0, text, Capacity), "time 0");
        Add(GetLocaleTimeFormat(name, 1, text, Capacity), "time 1");
        foreach (int kind in Enumerable.Range(0, 0x80).Concat(Enumerable.Range(0x1000, 0x20)))
        {
            Add(GetLocaleInfoString(name, kind, text, Capacity, ""), $"text {kind}");
            Add(GetLocaleInfoInt(name, kind, out int number), $"number {kind}", $"{number}");
            Add(GetLocaleInfoGroupingSizes(name, kind, out int first, out int second), $"groups {kind}", $"{first}{Separator}{second}");
        }

        const int DisplayName = 0x02, LanguageName = 0x6F, CountryName = 0x06;
        foreach (string viewer in viewers)
        {
            foreach (int kind in (int[])[DisplayName, LanguageName, CountryName])
            {
                Add(GetLocaleInfoString(name, kind, text, Capacity, viewer), $"text {kind} {viewer.ToLowerInvariant()}");
            }
        }

        const ushort Gregorian = 1, LastTextKind = 2, LastListKind = 14;
        var calendars = new ushort[32];
        calendars = calendars[..GetCalendars(name, calendars, calendars.Length)];
        Add(true, "calendars", string.Join(Separator, calendars));
        foreach (ushort calendar in calendars.Append(Gregorian).Distinct())
        {
            for (int kind = 1; kind <= LastTextKind; kind++)
            {
                Add(GetCalendarInfo(name, calendar, kind, text, Capacity) == 0, $"calendar {calendar} {kind}");
            }

            for (int kind = LastTextKind + 1; kind <= LastListKind; kind++)
            {
                s_enumerated.Clear();
                Add(EnumCalendarInfo(&Collect, name, calendar, kind, 0), $"calendar {calendar} {kind}", string.Join(Separator, s_enumerated));
            }
        }

        Add(name == "", "latest era", $"{GetLatestJapaneseEra()}");
        for (int era = 0; name == "" && era <= GetLatestJapaneseEra(); era++)
        {
            Add(GetJapaneseEraStartDate(era, out int year, out int month, out int day), $"era {era}", string.Join(Separator, year, month, day));
        }

        return facts;
    }

    [UnmanagedCallersOnly]
    static void Collect(char* text, nint context) => s_enumerated.Add(new string(text));

    [DllImport(Shim, EntryPoint = "GlobalizationNative_GetICUVersion")]
    public static extern int GetIcuVersion();

    [DllImport(Shim, EntryPoint = "GlobalizationNative_IsPredefinedLocale", CharSet = CharSet.Unicode)]
    static extern bool IsPredefinedLocale(string name);

    [DllImport(Shim, EntryPoint = "GlobalizationNative_GetLocaleName", CharSet = CharSet.Unicode)]
    static extern bool GetLocaleName(string name, char* text, int capacity);

    [DllImport(Shim, EntryPoint = "GlobalizationNative_GetLocaleTimeFormat", CharSet = CharSet.Unicode)]
    static extern bool GetLocaleTimeFormat(string name, int isShort, char* text, int capacity);

    [DllImport(Shim, EntryPoint = "GlobalizationNative_GetLocaleInfoString", CharSet = CharSet.Unicode)]
    static extern bool GetLocaleInfoString(string name, int kind, char* text, int capacity, string viewer);

    [DllImport(Shim, EntryPoint = "GlobalizationNative_GetLocaleInfoInt", CharSet = CharSet.Unicode)]
    static extern bool GetLocaleInfoInt(string name, int kind, out int number);

    [DllImport(Shim, EntryPoint = "GlobalizationNative_GetLocaleInfoGroupingSizes", CharSet = CharSet.Unicode)]
    static extern bool GetLocaleInfoGroupingSizes(string name, int kind, out int first, out int second);

    [DllImport(Shim, EntryPoint = "GlobalizationNative_GetCalendars", CharSet = CharSet.Unicode)]
    static extern int GetCalendars(string name, ushort[] calendars, int capacity);

    [DllImport(Shim, EntryPoint = "GlobalizationNative_GetCalendarInfo", CharSet = CharSet.Unicode)]
    static extern int GetCalendarInfo(string name, ushort calendar, int kind, char* text, int capacity);

    [DllImport(Shim, EntryPoint = "GlobalizationNative_EnumCalendarInfo", CharSet = CharSet.Unicode)]
    static extern bool EnumCalendarInfo(delegate* unmanaged<char*, nint, void> each, string name, ushort calendar, int kind, nint context);

    [DllImport(Shim, EntryPoint = "GlobalizationNative_GetLatestJapaneseEra")]
    static extern int GetLatestJapaneseEra();

    [DllImport(Shim, EntryPoint = "GlobalizationNative_GetJapaneseEraStartDate")]
    static extern bool GetJapaneseEraStartDate(int era, out int year, out int month, out int day);
}

// The very ICU that .NET has loaded, for what .NET does not show of it.
static class Icu
{
    static readonly nint s_library = Load();

    public static nint Function(string name) =>
        NativeLibrary.TryGetExport(s_library, $"{name}_{Survey.GetIcuVersion() >> 24}", out nint function) ? function : NativeLibrary.GetExport(s_library, name);

    static nint Load()
    {
        _ = CultureInfo.GetCultureInfo("en").EnglishName;
        return NativeLibrary.Load(Process.GetCurrentProcess().Modules.Cast<ProcessModule>().First(m => m.ModuleName.StartsWith("libicui18n", StringComparison.Ordinal)).FileName);
    }
}

// One culture's order of text.
sealed unsafe class Collation
{
    // From ICU's ucol.h and uloc.h.
    const int FrenchAttribute = 0, AlternateAttribute = 1, CaseFirstAttribute = 2, On = 17, Shifted = 20, UpperFirst = 25;
    const int ActualLocale = 0, CurrencyGroup = 0x1003, End = -1, Continuation = 0xC0;
    const uint UnassignedLead = 0xFE;

    static readonly delegate* unmanaged<nint, char*, int, int*, void> s_setText = (delegate* unmanaged<nint, char*, int, int*, void>)Icu.Function("ucol_setText");
    static readonly delegate* unmanaged<nint, int*, int> s_next = (delegate* unmanaged<nint, int*, int>)Icu.Function("ucol_next");

    readonly string _name;
    readonly nint _collator, _iterator;

    public Collation(string name)
    {
        int error = 0, length;
        _name = name;
        _collator = Open();
        _iterator = ((delegate* unmanaged<nint, char*, int, int*, nint>)Icu.Function("ucol_openElements"))(_collator, null, 0, &error);
        nint locale = ((delegate* unmanaged<nint, int, int*, nint>)Icu.Function("ucol_getLocaleByType"))(_collator, ActualLocale, &error);
        char* rules = ((delegate* unmanaged<nint, int*, char*>)Icu.Function("ucol_getRules"))(_collator, &length);
        Check(error);
        Identity = length == 0 && Marshal.PtrToStringUTF8(locale) is "" or "root" ? "root" :
            $"{Marshal.PtrToStringUTF8(locale)}/{new ReadOnlySpan<char>(rules, length).ToArray().Aggregate(0u, (hash, c) => hash * 31 + c):x}";
    }

    // Cultures with equal identities have one order.
    public string Identity { get; }

    public static bool IsHangul(string text) => text[0] is >= '\uAC00' and <= '\uD7A3';

    public void Print(string table)
    {
        int error = 0;
        var attribute = (delegate* unmanaged<nint, int, int*, int>)Icu.Function("ucol_getAttribute");
        var variableTop = (delegate* unmanaged<nint, int*, uint>)Icu.Function("ucol_getVariableTop");
        nint withSymbols = Open();
        ((delegate* unmanaged<nint, int, int*, void>)Icu.Function("ucol_setMaxVariable"))(withSymbols, CurrencyGroup, &error);
        Survey.Output.WriteLine("table " + table);
        Survey.Output.WriteLine($"rules {variableTop(_collator, &error)} {variableTop(withSymbols, &error)} " +
            $"{attribute(_collator, AlternateAttribute, &error) == Shifted} {attribute(_collator, FrenchAttribute, &error) == On} " +
            $"{attribute(_collator, CaseFirstAttribute, &error) == UpperFirst}");

        nint sequenceSet = ((delegate* unmanaged<nint>)Icu.Function("uset_openEmpty"))();
        ((delegate* unmanaged<nint, nint, nint, byte, int*, void>)Icu.Function("ucol_getContractionsAndExpansions"))(_collator, sequenceSet, 0, 1, &error);
        IEnumerable<string> texts = Survey.CodePoints().Concat(Members(sequenceSet));
        if (_name != "")
        {
            // A tailoring answers for a character and for all the sequences that start with it, or for none of them.
            var tailored = Members(((delegate* unmanaged<nint, int*, nint>)Icu.Function("ucol_getTailoredSet"))(_collator, &error));
            var firsts = tailored.Select(First).ToHashSet();
            texts = firsts.Concat(Members(sequenceSet).Where(text => firsts.Contains(First(text))));
            PrintLeads();
        }

        Check(error);
        foreach (string text in texts.Where(text => !IsHangul(text)))
        {
            if (Elements(text) is var elements && (elements is not [ulong only] || only >> 56 != UnassignedLead))
            {
                Survey.Map(text, elements);
            }
        }
    }

    static string First(string text) => Rune.GetRuneAt(text, 0).ToString();

    // Elements come before scripts are reordered, and sort keys after.
    void PrintLeads()
    {
        CompareInfo compare = CompareInfo.GetCompareInfo(_name);
        var seen = new HashSet<ulong> { 0 };
        foreach (string text in Survey.CodePoints().Take(0x20000))
        {
            if (Elements(text) is [ulong element, ..] && !seen.Contains(element >> 56) && compare.GetSortKey(text).KeyData is [> 2 and byte lead, ..])
            {
                seen.Add(element >> 56);
                Survey.Output.WriteLine($"lead {element >> 56} {lead}");
            }
        }
    }

    // The iterator gives an element as its high halves of each weight, and then its low halves if there are any.
    List<ulong> Elements(string text)
    {
        var elements = new List<ulong>();
        int error = 0;
        fixed (char* units = text)
        {
            s_setText(_iterator, units, text.Length, &error);
            for (int next; (next = s_next(_iterator, &error)) != End;)
            {
                ulong primary = (uint)next >> 16, secondary = (uint)next >> 8 & 0xFF, tertiary = (uint)next & 0xFF;
                if ((tertiary & Continuation) == Continuation)
                {
                    elements[^1] |= primary << 32 | secondary << 16 | tertiary & 0x3F;
                }
                else
                {
                    elements.Add(primary << 48 | secondary << 24 | tertiary << 8);
                }
            }
        }

        Check(error);
        elements.RemoveAll(element => element == 0);
        return elements;
    }

    nint Open()
    {
        int error = 0;
        fixed (byte* name = Encoding.UTF8.GetBytes((_name == "" ? "root" : _name) + "\0"))
        {
            nint collator = ((delegate* unmanaged<byte*, int*, nint>)Icu.Function("ucol_open"))(name, &error);
            Check(error);
            return collator;
        }
    }

    static List<string> Members(nint set)
    {
        var item = (delegate* unmanaged<nint, int, int*, int*, char*, int, int*, int>)Icu.Function("uset_getItem");
        var members = new List<string>();
        char* text = stackalloc char[64];
        for (int i = 0, count = ((delegate* unmanaged<nint, int>)Icu.Function("uset_getItemCount"))(set); i < count; i++)
        {
            int first, last, error = 0, length = item(set, i, &first, &last, text, 64, &error);
            Check(error);
            members.AddRange(length > 0 ? [new string(text, 0, length)] : Enumerable.Range(first, last - first + 1).Select(char.ConvertFromUtf32));
        }

        return members;
    }

    static void Check(int error)
    {
        if (error > 0)
        {
            throw new InvalidOperationException($"ICU failed with error {error}.");
        }
    }
}
