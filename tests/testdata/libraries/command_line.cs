// System.CommandLine parses typed options, reports errors from its resources and prints help.
using System;
using System.Collections.Generic;
using System.CommandLine;

enum Level { Quiet, Loud }

static class Program
{
    static void Main()
    {
        var count = new Option<int>("--count", "-c") { Description = "How many.", DefaultValueFactory = _ => 1 };
        var level = new Option<Level?>("--level");
        var tags = new Option<List<string>>("--tag");
        var sizes = new Argument<double[]>("sizes");
        var pack = new Command("pack", "Packs things.") { count, level, tags, sizes };
        pack.Add(new System.CommandLine.Help.HelpOption());
        pack.SetAction(result => Console.WriteLine(
            $"{result.GetValue(count)} {result.GetValue(level)} {string.Join("+", result.GetValue(tags))} {string.Join("+", result.GetValue(sizes))}"));
        pack.Parse("-c 3 --level loud --tag a --tag b 1.5 2").Invoke();
        foreach (var error in pack.Parse("--count many").Errors) Console.WriteLine(error.Message);
        pack.Parse("--help").Invoke();
    }
}
