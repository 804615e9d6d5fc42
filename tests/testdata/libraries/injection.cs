// Microsoft.Extensions' container makes open generic services, and those that logging and options register.
using System;
using Microsoft.Extensions.DependencyInjection;
using Microsoft.Extensions.Logging;
using Microsoft.Extensions.Options;

using ServiceProvider provider = new ServiceCollection()
    .AddLogging()
    .Configure<Settings>(settings => settings.Port = 80)
    .AddScoped(typeof(IStore<>), typeof(Store<>))
    .AddTransient<App>()
    .BuildServiceProvider();
Console.WriteLine(provider.GetRequiredService<App>());

class Settings
{
    public int Port { get; set; }
}

interface IStore<T>;

class Store<T> : IStore<T>;

class App(ILogger<App> logger, IOptions<Settings> options, IStore<Settings> store)
{
    public override string ToString() => $"{logger} {options.Value.Port} {store}";
}
