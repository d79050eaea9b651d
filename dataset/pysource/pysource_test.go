package pysource_test

import (
	"testing"

	"stab/dataset/pyjson"
	"stab/dataset/pysource"
)

func TestLiterals(t *testing.T) {
	for literal, want := range map[string]string{
		`[True, None, (1, -.5), ]`: `[true,null,[1,-0.5]]`, `{'a': -inf}`: `{"a":-Infinity}`, `'it\'s "x"\n'`: `"it's \"x\"\n"`,
		`12345678901234567890123`: `12345678901234567890123`, `1 2`: "", `name`: "", `[1`: "", `[0] * 5`: "", ``: "",
	} {
		if got, err := pysource.JSON(literal); got != want || (err == nil) != (want != "") {
			t.Errorf("%s: got %q, %v", literal, got, err)
		}
	}
}

func TestArgumentsFollowTheSignature(t *testing.T) {
	s, _ := pysource.FindSignature("# def f(x):\nclass S:\n  def f (self, a: Dict[str, int] = {},\n b='x,y') -> None:", "f")
	got, err := pysource.Arguments(`b = "=, )", a = {"k": 1}`, s.Parameters)
	if want := "{\"k\":1}\n\"=, )\"\n"; got != want || err != nil || s.Returns != "None" || s.Parameters[0].Annotation != "Dict[str, int]" {
		t.Errorf("got %q and %+v, %v", got, s, err)
	}
}

func FuzzLiterals(f *testing.F) {
	f.Add(`[('a\x41', 1.), {"k": None}]`, "[(1,)]")
	f.Fuzz(func(t *testing.T, literal, example string) {
		if value, err := pysource.JSON(literal); err == nil && (pyjson.Check(value) != nil || pysource.Like(value, example) == "") {
			t.Errorf("%q became %q", literal, value)
		}
	})
}
