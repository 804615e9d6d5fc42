package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/redline/redline"
)

func newCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "new DIR",
		Short:   "Make a project that can use Redline.Hardware",
		Example: "  redline new kernel\n  redline run kernel",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := redline.NewProject(cmd.Context(), args[0]); err != nil {
				return err
			}
			fmt.Printf("Made a project in %s. Boot it by giving that folder to `redline run`.\n", args[0])
			return nil
		},
	}
}
