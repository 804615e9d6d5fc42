// Package tests checks Redline as a whole: programs whose output was recorded
// under dotnet (cases), and the command line (testdata/script).
//
// It may import every other package. Start at TestCases.
package tests
