// A time zone that the program names has its true rules.
using System;

static class Program
{
    static void Main()
    {
        foreach (string id in new[] { "Europe/Berlin", "America/Argentina/Buenos_Aires", "Australia/Lord_Howe", "Pacific Standard Time", "UTC" })
        {
            TimeZoneInfo zone = TimeZoneInfo.FindSystemTimeZoneById(id);
            Console.Write($"{zone.Id} {zone.BaseUtcOffset} {zone.StandardName}:");
            foreach (int year in new[] { 1975, 2008, 2024 })
            {
                Console.Write($" {TimeZoneInfo.ConvertTime(new DateTimeOffset(year, 1, 15, 12, 0, 0, TimeSpan.Zero), zone):HH:mmzzz}");
                Console.Write($" {TimeZoneInfo.ConvertTime(new DateTimeOffset(year, 7, 15, 12, 0, 0, TimeSpan.Zero), zone):HH:mmzzz}");
            }
            Console.WriteLine();
        }

        TimeZoneInfo berlin = TimeZoneInfo.FindSystemTimeZoneById("Europe/Berlin");
        Console.WriteLine($"{berlin.IsInvalidTime(new DateTime(2024, 3, 31, 2, 30, 0))} {berlin.IsAmbiguousTime(new DateTime(2024, 10, 27, 2, 30, 0))}");
        try { TimeZoneInfo.FindSystemTimeZoneById("Nowhere/Special"); }
        catch (TimeZoneNotFoundException e) { Console.WriteLine(e.Message); }
    }
}
