package catalog_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"stab/catalog"
)

func python(tb testing.TB) string {
	tb.Helper()
	path := os.Getenv("STAB_TEST_PYTHON")
	if path == "" {
		tb.Skip("STAB_TEST_PYTHON is not set; make test sets it")
	}
	return path
}

// output runs a command and decodes the JSON that it prints.
func output[T any](tb testing.TB, stdin []byte, command ...string) T {
	tb.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(tb.Context(), command[0], command[1:]...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(stdin), &stderr
	stdout, err := cmd.Output()
	if err != nil {
		tb.Fatalf("%s: %v\n%s", command, err, &stderr)
	}
	var result T
	if err := json.Unmarshal(stdout, &result); err != nil {
		tb.Fatalf("%s: %v", command, err)
	}
	return result
}

// harness runs a job of testdata/harness.py.
func harness[T any](tb testing.TB, job string, request any) T {
	tb.Helper()
	stdin, err := json.Marshal(request)
	if err != nil {
		tb.Fatal(err)
	}
	return output[T](tb, stdin, python(tb), "-B", "testdata/harness.py", job)
}

func TestConstructionsKeepTheirContracts(t *testing.T) {
	t.Parallel()
	c := mustLoad(t, documentedExample(t))
	breaches := harness[map[string]string](t, "contracts", c)
	for _, con := range c.Constructions {
		if breach, checked := breaches[con.ID]; !checked || breach != "" {
			t.Errorf("%s: checked: %t; %s", con.ID, checked, breach)
		}
	}
}

func TestConstructionsCostTheirVictimsMoreThanRandomInput(t *testing.T) {
	t.Parallel()
	// These take n log n steps on random trees too: their worst case only raises the constant.
	modest := []string{"centroid_decomposition", "small_to_large", "heavy_light"}
	ratios := harness[map[string]map[string]float64](t, "costs", catalog.Default())
	for _, scenario := range catalog.Default().Scenarios {
		for _, impl := range scenario.Implementations {
			if impl.Class != catalog.SizeOnly && len(ratios[impl.ID]) == 0 {
				t.Errorf("%s is %s, but lacks a construction or a victim", impl.ID, impl.Class)
			}
			leastRatio := 1.5
			if slices.Contains(modest, impl.ID) {
				leastRatio = 1.2
			}
			for _, id := range impl.Constructions {
				report := t.Logf
				if ratios[impl.ID][id] < leastRatio {
					report = t.Errorf
				}
				report("%s costs %s %.2f times what random input does", id, impl.ID, ratios[impl.ID][id])
			}
		}
	}
}

// emit gives the numbers that a built-in construction makes.
func emit(tb testing.TB, id string, n, low, high int) []int {
	tb.Helper()
	con, _ := catalog.Default().Construction(id)
	request := map[string]any{"Constructions": []catalog.Construction{con}, "ID": id, "Arguments": []int{n, low, high}}
	return harness[[]int](tb, "emit", request)
}

func TestConstructionsFindTheKnownRecords(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		id   string
		high int
		want []int
	}{
		{"most_divisors", 1e5, []int{83160}},
		{"most_divisors", 1e6, []int{720720}},
		{"most_divisors", 1e9, []int{735134400}},
		{"most_divisors", 1e18, []int{897612484786617600}},
		{"largest_prime", 1e18, []int{999999999999999989}},
		{"balanced_semiprime", 1e18, []int{999999937 * 999999929}},
		{"distinct_primes", 1e9, []int{999999893, 999999929, 999999937}},
		{"fibonacci_neighbours", 1e9, []int{433494437, 701408733}},
		{"most_set_bits", 1e9, []int{1<<29 - 1}},
	} {
		if got := slices.Sorted(slices.Values(emit(t, c.id, len(c.want), 1, c.high))); !slices.Equal(got, c.want) {
			t.Errorf("%s up to %d = %d, want %d", c.id, c.high, got, c.want)
		}
	}
}

func TestHashTableCollisionsKeepALongProbePathInANarrowRange(t *testing.T) {
	t.Parallel()
	keys := emit(t, "hash_table_collisions", 200_000, 1, 200_000)
	slices.Sort(keys)
	if distinct := len(slices.Compact(keys)); distinct < 1<<16 {
		t.Errorf("only %d keys block the probe path", distinct)
	}
}

// BenchmarkTargetConstructionSpeed reports the CPU time that constructions take for n = 10^6.
func BenchmarkTargetConstructionSpeed(b *testing.B) {
	for b.Loop() {
		seconds := harness[map[string]float64](b, "speeds", catalog.Default())
		sorted := slices.Sorted(maps.Values(seconds))
		b.ReportMetric(sorted[len(sorted)/2], "median-s")
		b.ReportMetric(sorted[len(sorted)-1], "slowest-s")
	}
}
