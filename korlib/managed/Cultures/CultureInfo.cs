using System;
using System.Globalization;

namespace Redline.Runtime;

[Replaces("System.Globalization.CultureInfo")]
internal static class CultureInfoReplacements
{
    /// <summary>Only a program that has cultures needs the way by name, which reaches much.</summary>
    [Replace("get_CompareInfo")]
    private static CompareInfo GetCompareInfo(CultureInfo self) => self._compareInfo ??=
        CultureImports.HasCultures && self.UseUserOverride ? CultureInfo.GetCultureInfo(self._name).CompareInfo : new CompareInfo(self);

    [Replace]
    private static string GetCultureNotSupportedExceptionMessage() => GlobalizationMode.Invariant
        ? SR.Argument_CultureNotSupportedInInvariantMode
        : "This Redline image has only the cultures that the program's code names. " + CultureKernel.Cure("Redline.Cultures", "NAME");
}
