//go:build !js

package parquet_test

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/datafile"
	"github.com/isotick/isotick/datafile/parquet"
	"github.com/isotick/isotick/internal/tests/testgames"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/sweep"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T, people string) *isotick.Session {
	m, err := testgames.Savers().Start(sim.Config{Seed: 7, Options: sim.Options{"people": people, "wage": "19.99"}})
	must(t, err)
	return m
}

func writeTable(t *testing.T, to datafile.Writer, m *isotick.Session, ticks sim.Tick) error {
	table, err := datafile.NewTable(to, m.Sim, "saver", 1)
	must(t, err)
	m.Layers.Metadata = append(m.Layers.Metadata, table.Record)
	return errors.Join(m.Run(t.Context(), ticks), table.Close())
}

func TestDuckDBReadsTheSameValuesFromParquetAsFromCSV(t *testing.T) {
	if _, err := exec.LookPath("duckdb"); err != nil && os.Getenv("CI") != "true" || testing.Short() {
		t.Skip("needs the program duckdb")
	}
	dir := t.TempDir()
	query := func(sql string) string {
		cmd := exec.CommandContext(t.Context(), "duckdb", "-list", "-noheader", "-c", "SET autoinstall_known_extensions = false; "+sql)
		cmd.Dir = dir
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v: %s", sql, err, out)
		}
		return strings.Join(strings.Fields(string(out)), " ")
	}
	runs, err := sweep.Run(t.Context(), testgames.Savers(), sweep.Plan{ShareProcess: true, Ticks: 4, Seeds: []uint64{1, 1<<64 - 1}, Series: true, Axes: []sweep.Axis{
		{Name: "rate", Values: []string{"0", "1e-12"}}, {Name: "name", Values: []string{"a\nb", strings.Repeat("too long", 5)}},
	}})
	must(t, err)
	defer func() { must(t, runs.Close(true)) }()
	for _, c := range []struct {
		write func(datafile.Writer) error
		rows  string
		types string
	}{
		{ // It has more than one row group.
			func(to datafile.Writer) error { return writeTable(t, to, start(t, "8000"), 9) }, "80000",
			"BIGINT BIGINT BIGINT DOUBLE DOUBLE BIGINT UBIGINT VARCHAR BOOLEAN BIGINT BIGINT BIGINT BIGINT BIGINT BIGINT",
		},
		{runs.WriteRows, "8", "DOUBLE VARCHAR UBIGINT BIGINT VARCHAR BIGINT DOUBLE VARCHAR VARCHAR"},
		{runs.WriteSeries, "20", "DOUBLE VARCHAR UBIGINT BIGINT BIGINT BIGINT DOUBLE"},
	} {
		var text, binary strings.Builder
		must(t, errors.Join(c.write(datafile.NewCSV(&text)), c.write(parquet.NewWriter(&binary, runs.Provenance()))))
		must(t, errors.Join(os.WriteFile(filepath.Join(dir, "t.csv"), []byte(text.String()), 0o600), os.WriteFile(filepath.Join(dir, "t.parquet"), []byte(binary.String()), 0o600)))
		header, _, _ := strings.Cut(text.String(), "\n")
		got := query(`CREATE TABLE p AS FROM 't.parquet'; CREATE TABLE c AS FROM p LIMIT 0; COPY c FROM 't.csv' (HEADER);
			SELECT string_agg(column_name, ','), string_agg(column_type, ' ') FROM (DESCRIBE p);
			SELECT count(*), count(*) FILTER (p IS DISTINCT FROM c) FROM p POSITIONAL JOIN c;
			SELECT decode(value) LIKE '%"seeds":"1,18446744073709551615"%' FROM parquet_kv_metadata('t.parquet') WHERE key = 'isotick'`)
		if want := header + "|" + c.types + " " + c.rows + "|0 true"; got != want {
			t.Errorf("DuckDB says\n%s\nand not\n%s", got, want)
		}
	}
}

// A gauge is a writer that notes the live memory as rows go by.
type gauge struct {
	datafile.Writer
	rows int
	most uint64
}

func (g *gauge) Write(cells []string) error {
	if g.rows++; g.rows%50_000 == 0 {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		g.most = max(g.most, m.HeapAlloc)
	}
	return g.Writer.Write(cells)
}

func TestAMillionRowsTakeLittleMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("writes a million rows")
	}
	for _, to := range []datafile.Writer{datafile.NewCSV(io.Discard), parquet.NewWriter(io.Discard, datafile.Provenance{})} {
		g := &gauge{Writer: to}
		// The doubles of one column alone have 8 MB, and do not compress.
		if must(t, writeTable(t, g, start(t, "1000"), 999)); g.rows != 1_000_000 || g.most > 7<<20 {
			t.Errorf("%T took %d bytes for %d rows", to, g.most, g.rows)
		}
	}
}
