package report

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

func count(n int) string {
	text := strconv.Itoa(n)
	for i := len(text) - 3; i > 0; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

func percent(rate float64) string { return fmt.Sprintf("%.1f%%", 100*rate) }

func ratio(value float64) string { return fmt.Sprintf("%.2f×", value) }

// signed gives no sign to what rounds to zero.
func signed(value float64, decimals int) string {
	text := fmt.Sprintf("%+.*f", decimals, value)
	if strings.Trim(text, "+-0.") == "" {
		return text[1:]
	}
	return text
}

func duration(ms float64) string {
	switch {
	case ms < 10:
		return fmt.Sprintf("%.2f ms", ms)
	case ms < 1000:
		return fmt.Sprintf("%.0f ms", ms)
	case ms < 60_000:
		return fmt.Sprintf("%.1f s", ms/1000)
	}
	return time.Duration(ms * float64(time.Millisecond)).Round(time.Second).String()
}

// share is 0 for a share of nothing.
func share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }
