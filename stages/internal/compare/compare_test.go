package compare

import (
	"bytes"
	"slices"
	"strings"
	"testing"
)

func TestEqual(t *testing.T) {
	huge := strings.Repeat("7", 9131)
	for _, c := range []struct {
		want, got string
		tolerance float64
		equal     bool
	}{
		{"1 2\n3\n", "1\t2  3\r\n\n", 0, true},
		{"YES", "yEs", 0, true},
		{"", " \n", 0, true},
		{"1 2", "12", 0, false},
		{"1 2", "1", 0, false},
		{"1", "1 2", 0, false},
		{"\xff", "\xfe", 0, false},
		{"0.333333333333", "0.3333333", 1e-6, true},
		{"0.333333333333", "0.3333333", 0, false},
		{"0.333333333333", "0.33333", 1e-6, false},
		{"0.1", "0.100001", 1e-6, true},
		{"1000000000.0", "1000000900.0", 1e-6, true},
		{"1000000000.0", "1000001100.0", 1e-6, false},
		{"2", "2.0000001", 1e-6, true},
		{"0.0", "-0.000", 1e-9, true},
		{"0.00001", "1E-5", 1e-9, true},
		{"1000000000", "1000000001", 1e-6, false},
		{"9007199254740993", "9007199254740992", 1e-6, false},
		{huge + "1", huge + "2", 1e-6, false},
		{huge, huge + "\n", 1e-6, true},
		{"0011", "11", 1e-6, false},
		{"1.0", "nan", 1e-6, false},
		{"inf", "5.0", 1e-6, false},
		{"1e999", "5.0", 1e-6, false},
		{"1.0", "0x1p0", 1e-6, false},
	} {
		if got := Equal([]byte(c.want), []byte(c.got), c.tolerance); got != c.equal {
			t.Errorf("Equal(%.40q, %.40q, %g) = %v", c.want, c.got, c.tolerance, got)
		}
	}
}

func TestOtherPrecision(t *testing.T) {
	for got, want := range map[string]bool{
		"2 0.333333": false, "2.0 0.333333": true, "2 0.33333333": true, "2 0.333334": false, "2 0.3": false, "02 0.333333": false,
	} {
		if OtherPrecision([]byte("2 0.333333"), []byte(got)) != want {
			t.Errorf("%q: want %v", got, want)
		}
	}
}

func TestDifferenceNamesThePlace(t *testing.T) {
	for got, want := range map[string]string{
		"1 3":                          `token 2 is "3", expected "2"`,
		"1":                            `token 2 is the end of the output, expected "2"`,
		"1 " + strings.Repeat("x", 99): `token 2 is "` + strings.Repeat("x", 40) + `"…, expected "2"`,
	} {
		if d, _ := Diff([]byte("1 2"), []byte(got), 0); d.String() != want {
			t.Errorf("got %s, want %s", d, want)
		}
	}
}

func largeOutputs() (want, got []byte) {
	return bytes.Repeat([]byte("123456789 0.5000000\n"), 1<<18), bytes.Repeat([]byte("123456789\n0.5000001 "), 1<<18)
}

func TestLargeOutputsAreNotCopied(t *testing.T) {
	want, got := largeOutputs()
	if allocations := testing.AllocsPerRun(1, func() { Equal(want, got, 1e-6) }); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkEqual(b *testing.B) {
	want, got := largeOutputs()
	b.SetBytes(int64(len(want)))
	for b.Loop() {
		Equal(want, got, 1e-6)
	}
}

func FuzzEqual(f *testing.F) {
	f.Add("Yes 1.5\n", "yes\t1.5")
	f.Add("1 2", "1 2 3")
	tokens := func(text string) []string {
		folded := []byte(text)
		for i, c := range folded {
			folded[i] = lower(c)
		}
		return strings.FieldsFunc(string(folded), func(r rune) bool { return strings.ContainsRune(" \t\n\v\f\r", r) })
	}
	f.Fuzz(func(t *testing.T, want, got string) {
		exact := Equal([]byte(want), []byte(got), 0)
		if exact != slices.Equal(tokens(want), tokens(got)) {
			t.Errorf("Equal = %v, unlike comparing the lists of tokens", exact)
		}
		if tolerant := Equal([]byte(want), []byte(got), 1e-6); exact && !tolerant {
			t.Error("a tolerance made equal outputs differ")
		}
	})
}
