// TypeDescriptor finds converters, properties and default attributes, and data annotations validate an object.
using System;
using System.Collections.Generic;
using System.ComponentModel;
using System.ComponentModel.DataAnnotations;

enum Plan { Free, Paid }

class Account
{
    [Required, StringLength(4), DisplayName("Full name")] public string Name { get; set; }
    [Range(1, 9), DefaultValue(2)] public int Seats { get; set; }
    public Plan? Plan { get; set; }
    public List<DateTime> Logins { get; set; }
}

static class Program
{
    static void Main()
    {
        var account = new Account { Name = "Margaret" };
        foreach (PropertyDescriptor property in TypeDescriptor.GetProperties(account))
        {
            Console.WriteLine($"{property.DisplayName}: {property.Converter.GetType().Name} {property.IsBrowsable} {property.CanResetValue(account)}");
        }
        PropertyDescriptor plan = TypeDescriptor.GetProperties(account)["Plan"];
        plan.SetValue(account, plan.Converter.ConvertFromString("Paid"));
        Console.WriteLine($"{account.Plan} {TypeDescriptor.GetConverter(typeof(Account)).CanConvertFrom(typeof(string))}");

        List<ValidationResult> problems = [];
        Validator.TryValidateObject(account, new ValidationContext(account), problems, validateAllProperties: true);
        problems.ForEach(Console.WriteLine);
    }
}
