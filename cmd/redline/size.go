package main

import (
	"bytes"
	"os"

	"github.com/spf13/cobra"

	"github.com/redline/redline/aot/inspect"
)

func sizeCommand() *cobra.Command {
	var flags buildFlags
	var top uint16
	var profilePath string
	cmd := &cobra.Command{
		Use:     "size INPUT",
		Short:   "Break the image's size down by assembly and type",
		Long:    "Break the image's size down by assembly and type.\n\n" + inputHelp,
		Example: "  redline inspect size app.cs --pprof size.pprof\n  go tool pprof -top size.pprof",
		RunE: func(cmd *cobra.Command, inputs []string) error {
			image, err := flags.build(cmd.Context(), inputs)
			if err != nil {
				return err
			}
			if profilePath != "" {
				var profile bytes.Buffer
				if err := inspect.SizeProfile(&profile, image.Image); err != nil {
					return err
				}
				if err := image.WriteReport(profilePath, profile.Bytes()); err != nil {
					return err
				}
			}
			return inspect.Size(os.Stdout, image.Image, int(top))
		},
	}
	flags.register(cmd)
	cmd.Flags().Uint16Var(&top, "top", 10, "list the `N` largest types of each assembly")
	cmd.Flags().StringVar(&profilePath, "pprof", "", "also write every object's size to `FILE`, as a pprof profile")
	return cmd
}
