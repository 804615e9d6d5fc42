using System;
using System.Globalization;

namespace Redline.Runtime;

[Replaces("System.Globalization.CultureInfo")]
internal static class CultureInfoReplacements
{
    /// <summary>No user overrides a culture, so its order need not be sought by name.</summary>
    [Replace("get_CompareInfo")]
    private static CompareInfo GetCompareInfo(CultureInfo self) => self._compareInfo ??= new CompareInfo(self);

    [Replace]
    private static string GetCultureNotSupportedExceptionMessage() => GlobalizationMode.Invariant
        ? SR.Argument_CultureNotSupportedInInvariantMode
        : "This Redline image has only the cultures that the program's code names. " + CultureKernel.Cure("Redline.Cultures", "NAME");
}
