using System;
using System.Globalization;

namespace Redline.Runtime;

[Replaces("System.Globalization.CultureInfo")]
internal static class CultureInfoReplacements
{
    [Replace]
    private static string GetCultureNotSupportedExceptionMessage() => GlobalizationMode.Invariant
        ? SR.Argument_CultureNotSupportedInInvariantMode
        : "This Redline image has only the cultures that the program's code names. " + CultureKernel.Cure("Redline.Cultures", "NAME");
}
