package main

import (
	"bufio"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/redline/redline/aot"
	"github.com/redline/redline/aot/inspect"
	"github.com/redline/redline/ir"
)

// A view is one thing that inspect can show about the methods that match a pattern.
type view struct {
	name, summary string
	keep          func(matches func(*ir.Symbol) bool) aot.Inspect
	show          func(w io.Writer, result *aot.Result, pattern string) error
}

func views() []view {
	return []view{{
		"clauses", "Show a method's MethodBoundary and its ExceptionHandlingClauses",
		func(func(*ir.Symbol) bool) aot.Inspect { return aot.Inspect{} },
		func(w io.Writer, r *aot.Result, pattern string) error { return inspect.Clauses(w, r.Image, pattern) },
	}, {
		"asm", "Show a method's machine code, with its try ranges and source lines",
		func(func(*ir.Symbol) bool) aot.Inspect { return aot.Inspect{Listing: true} },
		func(w io.Writer, r *aot.Result, pattern string) error { return inspect.Asm(w, r.Image, pattern) },
	}, {
		"ir", "Show a method's SSA form",
		func(matches func(*ir.Symbol) bool) aot.Inspect { return aot.Inspect{IR: matches} },
		func(w io.Writer, r *aot.Result, pattern string) error { return showText(w, r.IR, pattern) },
	}, {
		"graph", "Draw a method's blocks, tries and exception edges, for Graphviz",
		func(matches func(*ir.Symbol) bool) aot.Inspect { return aot.Inspect{IR: matches} },
		func(w io.Writer, r *aot.Result, pattern string) error {
			if r.IR == "" {
				return noMethod(pattern)
			}
			return inspect.Graph(w, r.IR)
		},
	}, {
		"why", "Show the chain of uses that brings a method into the program",
		func(matches func(*ir.Symbol) bool) aot.Inspect { return aot.Inspect{Why: matches} },
		func(w io.Writer, r *aot.Result, pattern string) error { return showText(w, r.Why, pattern) },
	}}
}

func noMethod(pattern string) error {
	return fmt.Errorf("the program has no method named %q, or it is always inlined: check the name, or add -O0", pattern)
}

func showText(w io.Writer, text, pattern string) error {
	if text == "" {
		return noMethod(pattern)
	}
	_, err := io.WriteString(w, text)
	return err
}

func inspectCommand() *cobra.Command {
	parent := &cobra.Command{
		Use:     "inspect",
		Example: "  redline inspect clauses app.cs Program.Main\n  redline inspect size app.cs",
		Short:   "Show what the compiler makes of a program",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	for _, v := range views() {
		var flags buildFlags
		cmd := &cobra.Command{
			Use:     v.name + " INPUT METHOD",
			Short:   v.summary,
			Long:    v.summary + ".\n\n" + inputHelp + "\nMETHOD is a name such as Main or Program.Main.",
			Example: "  redline inspect " + v.name + " app.cs Program.Main",
			RunE: func(cmd *cobra.Command, args []string) error {
				if len(args) < 2 {
					return fmt.Errorf("usage: %s", cmd.UseLine())
				}
				inputs, pattern := args[:len(args)-1], args[len(args)-1]
				flags.options.Inspect = v.keep(func(symbol *ir.Symbol) bool { return inspect.Matches(symbol, pattern) })
				image, err := flags.build(cmd.Context(), inputs)
				if err != nil {
					return err
				}
				stdout := bufio.NewWriter(os.Stdout)
				if err := v.show(stdout, image.Result, pattern); err != nil {
					return err
				}
				return stdout.Flush()
			},
		}
		flags.register(cmd)
		parent.AddCommand(cmd)
	}
	parent.AddCommand(sizeCommand())
	return parent
}
