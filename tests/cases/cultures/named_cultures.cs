// A culture that the program names has its own formats, calendars, casing and order.
using System;
using System.Globalization;
using System.Linq;

static class Program
{
    static void Main()
    {
        var date = new DateTime(2024, 3, 5, 14, 7, 9);
        string[] words = ["zebra", "äpple", "Aal", "aal", "chata", "hora", "cena", "ñu", "nube", "oso", "côte", "coté", "ırmak", "iz", "яд", "中", "啊"];
        foreach (string name in new[] { "en-US", "de-DE", "fr-CA", "sv-SE", "da-DK", "cs-CZ", "es", "tr-TR", "ru-RU", "hi-IN", "ja-JP", "zh-CN", "th-TH" })
        {
            var culture = new CultureInfo(name);
            Console.WriteLine($"{culture.Name} {culture.Parent.Name} {culture.LCID} {culture.Calendar.GetType().Name}");
            CultureInfo.CurrentCulture = culture;
            Console.WriteLine($"  {-1234567.891:N2} {0.256:P1} {date:d} {date:MMMM} {date:dddd} {date:HH:mm} {"title".ToUpper()} {"TITLE".ToLower()}");
            Console.WriteLine($"  {double.Parse((1234.5).ToString("N1")) == 1234.5} {DateTime.Parse(date.ToString("G")) == date} {culture.DateTimeFormat.FirstDayOfWeek}");
            Console.WriteLine("  " + string.Join(" ", words.Order()));
        }

        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        Console.WriteLine(CultureInfo.CreateSpecificCulture("pt").Name + " " + CultureInfo.GetCultureInfo("DE-de").NativeName + " " + new CultureInfo("de-DE").EnglishName);
        Console.WriteLine((1234.5m).ToString("C", new CultureInfo("de-DE")) + " " + new RegionInfo("sv-SE").ISOCurrencySymbol);
        var japanese = new CultureInfo("ja-JP");
        japanese.DateTimeFormat.Calendar = new JapaneseCalendar();
        Console.WriteLine(date.ToString("ggy年", japanese));
        try { CultureInfo.GetCultureInfo("xx-" + "nowhere".Length, predefinedOnly: true); }
        catch (CultureNotFoundException) { Console.WriteLine("not found"); }
    }
}
