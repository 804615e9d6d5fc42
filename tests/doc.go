// Package tests checks Redline as a whole: programs whose output was recorded
// under dotnet (cases), the command line (testdata/script), broken input,
// installing, and the commands in the manual.
//
// It may import every other package. Start at TestCases.
package tests
