package sdk_test

import (
	"os"
	"testing"

	"github.com/redline/redline/aot/metadata"
	"github.com/redline/redline/aot/sdk"
	"github.com/redline/redline/aot/sdk/sdktest"
)

func TestKorlibCompiles(t *testing.T) {
	path, err := sdktest.Find(t).Runtime(t.Context(), os.DirFS("../../korlib/managed"))
	if err != nil {
		t.Fatalf("\n%v", err)
	}
	file, err := metadata.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	if name := file.Assembly().Name; name != sdk.RuntimeName {
		t.Errorf("the assembly is named %s", name)
	}
	t.Log(path)
}
