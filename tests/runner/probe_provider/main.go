// A provider on protocol 6, linked with the C library, that reports on the process it runs in.
package main

// #include <stdlib.h>
import "C"

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

var (
	started = time.Now()
	reads   atomic.Int64
	// Dirty at the time of a snapshot, and given back to the system afterwards.
	ballast = filled(64 << 20)
)

func filled(size int) []byte {
	bytes := make([]byte, size)
	for index := range bytes {
		bytes[index] = 1
	}
	return bytes
}

func newMemoryIsZero() bool {
	ballast = nil
	debug.FreeOSMemory()
	for _, value := range make([]byte, 32<<20) {
		if value != 0 {
			return false
		}
	}
	return true
}

// A collection can stop this loop only by a signal to its thread.
func collectBesideBusyLoop() {
	var isDone atomic.Bool
	for range 8 {
		go func() {
			for !isDone.Load() {
			}
		}()
	}
	runtime.GC()
	isDone.Store(true)
}

func useCHeap() {
	for range 1000 {
		*(*byte)(C.malloc(4000)) = 1
	}
}

type probe struct{}

func (probe) Metadata(_ context.Context, _ provider.MetadataRequest, reply *provider.MetadataResponse) {
	reply.TypeName = "probe"
}

func (probe) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

func (probe) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {}

func (probe) Resources(context.Context) []func() resource.Resource { return nil }

func (probe) DataSources(context.Context) []func() datasource.DataSource {
	return []func() datasource.DataSource{func() datasource.DataSource { return process{} }}
}

type process struct{}

func (process) Metadata(_ context.Context, _ datasource.MetadataRequest, reply *datasource.MetadataResponse) {
	reply.TypeName = "probe_process"
}

func (process) Schema(_ context.Context, _ datasource.SchemaRequest, reply *datasource.SchemaResponse) {
	reply.Schema.Attributes = map[string]schema.Attribute{
		"facts": schema.MapAttribute{Computed: true, ElementType: types.StringType},
	}
}

func (process) Read(ctx context.Context, _ datasource.ReadRequest, reply *datasource.ReadResponse) {
	age := time.Since(started)
	useCHeap()
	collectBesideBusyLoop()
	token := make([]byte, 16)
	rand.Read(token)
	child, _ := exec.Command("sh", "-c", `printf %s "$WORD"`).Output()
	reply.Diagnostics = reply.State.SetAttribute(ctx, path.Root("facts"), map[string]string{
		"reads":      strconv.FormatInt(reads.Add(1), 10),
		"word":       os.Getenv("WORD"),
		"child_word": string(child),
		"is_young":   strconv.FormatBool(age < time.Hour),
		"is_zeroed":  strconv.FormatBool(newMemoryIsZero()),
		"start":      started.Format(time.RFC3339Nano),
		"token":      hex.EncodeToString(token),
	})
}

func main() {
	options := providerserver.ServeOpts{Address: "registry.terraform.io/hashicorp/probe"}
	if providerserver.Serve(context.Background(), func() provider.Provider { return probe{} }, options) != nil {
		os.Exit(1)
	}
}
