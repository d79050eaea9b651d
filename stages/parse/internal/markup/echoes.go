package markup

import "strings"

// withoutEchoes mends text in which each formula stands twice, as shown and then as source: 1≤N≤105$1 \le N \le 10^5$.
func withoutEchoes(text string) string {
	if !strings.Contains(text, "$") || strings.Contains(text, "$$$") {
		return text
	}
	parts := strings.Split(text, "$")
	echoes := 0
	for i := 1; i+1 < len(parts); i += 2 {
		if before, found := cutEcho(parts[i-1], parts[i]); found {
			parts[i-1] = before
			echoes++
		}
	}
	if echoes < 2 || echoes < len(parts)/4 {
		return text
	}
	return strings.Join(parts, "$")
}

// cutEcho matches the letters and digits of a formula backwards against the text before it.
func cutEcho(before, formula string) (string, bool) {
	var shown []byte
	for rest := formula; rest != ""; {
		c := rest[0]
		if rest = rest[1:]; c == '\\' {
			name, after := cutName(rest)
			if rest = after; name == "min" || name == "max" || name == "gcd" {
				shown = append(shown, name...)
			}
		} else if isLetter(c) || isDigit(c) {
			shown = append(shown, c)
		}
	}
	if len(shown) == 0 || strings.HasSuffix(before, " ") {
		return "", false
	}
	end := len(before)
	for ; len(shown) > 0; end-- {
		switch {
		case end == 0 || before[end-1] == '\n':
			return "", false
		case before[end-1] == shown[len(shown)-1]:
			shown = shown[:len(shown)-1]
		case isLetter(before[end-1]) || isDigit(before[end-1]):
			return "", false
		}
	}
	before = before[:end]
	for opening := strings.TrimSpace(formula); strings.IndexByte("-|([", opening[0]) >= 0; opening = opening[1:] {
		before = strings.TrimSuffix(strings.TrimSuffix(before, "−"), opening[:1])
	}
	return before, true
}
