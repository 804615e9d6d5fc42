// Humanizer inflects words, spells numbers and reads attributes and resources.
using System;
using System.ComponentModel;
using Humanizer;

enum Stage { [Description("Not yet begun")] New, InProgress }

static class Program
{
    static void Main()
    {
        Console.WriteLine($"{"PascalCaseInput".Humanize()} | {"person".Pluralize()} | {"case".ToQuantity(3)} | {"some title".Titleize()}");
        Console.WriteLine($"{1234.ToWords()} | {21.Ordinalize()} | {1999.ToRoman()} | {1536.Kilobytes().Humanize("0.0")}");
        Console.WriteLine($"{TimeSpan.FromDays(16).Humanize(2)} | {Stage.New.Humanize()} | {Stage.InProgress.Humanize()}");
    }
}
