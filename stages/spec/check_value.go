package spec

import (
	"bytes"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"unicode/utf8"
)

// onEachValue tests every reading of one variable.
func (c *compiler) onEachValue(index int, name string, test func(*slot) error) {
	s := c.slot(name)
	c.attach([]string{name}, check{index, func() error { return test(s) }})
}

func (k OneOf) test(s *slot) error {
	if slices.Contains(k.Tokens, string(s.now.token)) {
		return nil
	}
	return fmt.Errorf("%s breaks %s", s.value(), k)
}

func (k Alphabet) tester() func(*slot) error {
	var ascii [utf8.RuneSelf]bool
	for _, c := range k.Chars {
		if c < utf8.RuneSelf {
			ascii[c] = true
		}
	}
	return func(s *slot) error {
		position := 0
		for _, c := range string(s.now.token) {
			position++
			if c < utf8.RuneSelf && !ascii[c] || c >= utf8.RuneSelf && !strings.ContainsRune(k.Chars, c) {
				return fmt.Errorf("character %d of %s is %q, which is not among %q", position, s.Name, c, k.Chars)
			}
		}
		return nil
	}
}

// valueProperty tests one token for a Property.
type valueProperty struct {
	holds     func(reading) bool
	complaint string
	numeric   bool
}

var valueProperties = map[Property]valueProperty{
	Prime:             {isPrime, "is not prime", true},
	OneOrPrime:        {func(r reading) bool { return r.small && r.n == 1 || isPrime(r) }, "is neither 1 nor prime", true},
	Composite:         {isComposite, "is not composite", true},
	NoEqualNeighbours: {hasNoEqualNeighbours, "has two equal characters in a row", false},
	PowerOfTwo:        {isPowerOfTwo, "is not a power of two", true},
	NoLeadingZero:     {hasNoLeadingZero, "has a leading zero", false},
	Balanced:          {isBalanced, "is not a regular bracket sequence", false},
	Palindrome:        {isPalindrome, "is not a palindrome", false},
	DistinctLetters:   {hasDistinctLetters, "repeats a character", false},
}

// maxTestedDigits bounds the numbers whose primality is tested, since that takes cubic time.
const maxTestedDigits = 1000

func (c *compiler) property(index int, k Is) {
	if k.Property == Symmetric || k.Property == ZeroDiagonal {
		c.matrix(index, k)
		return
	}
	property, ok := valueProperties[k.Property]
	if !ok {
		reject("unknown property %q", k.Property)
	}
	if s, exists := c.slots[k.Name]; exists && property.numeric && s.Type != Int {
		reject("%s is not an integer", k.Name)
	}
	c.onEachValue(index, k.Name, func(s *slot) error {
		if property.numeric && len(s.now.token) > maxTestedDigits {
			return fmt.Errorf("%s %w: %w", k, errUndecided, ErrTooLarge)
		}
		if !property.holds(s.now) {
			return fmt.Errorf("%s %s", s.value(), property.complaint)
		}
		return nil
	})
}

func isPrime(r reading) bool {
	if r.small && r.n < 1<<24 {
		for divisor := int64(2); divisor*divisor <= r.n; divisor++ {
			if r.n%divisor == 0 {
				return false
			}
		}
		return r.n >= 2
	}
	n, ok := new(big.Int).SetString(string(r.token), 10)
	return ok && n.ProbablyPrime(0) // Baillie-PSW: exact below 2^64, with no known exception above.
}

func isComposite(r reading) bool {
	return r.token[0] != '-' && (!r.small || r.n > 1) && !isPrime(r)
}

func isPowerOfTwo(r reading) bool {
	if r.small {
		return r.n > 0 && r.n&(r.n-1) == 0
	}
	n, ok := new(big.Int).SetString(string(r.token), 10)
	return ok && n.Sign() > 0 && int(n.TrailingZeroBits()) == n.BitLen()-1
}

func hasNoLeadingZero(r reading) bool { return len(r.token) < 2 || r.token[0] != '0' }

func isBalanced(r reading) bool {
	const opening, closing = "([{<", ")]}>"
	var open []byte
	for _, c := range r.token {
		if i := strings.IndexByte(opening, c); i >= 0 {
			open = append(open, closing[i])
		} else if strings.IndexByte(closing, c) >= 0 {
			if len(open) == 0 || open[len(open)-1] != c {
				return false
			}
			open = open[:len(open)-1]
		}
	}
	return len(open) == 0
}

func isPalindrome(r reading) bool {
	letters := bytes.Runes(r.token)
	for i := range len(letters) / 2 {
		if letters[i] != letters[len(letters)-1-i] {
			return false
		}
	}
	return true
}

func hasDistinctLetters(r reading) bool {
	seen := map[rune]bool{}
	for _, c := range string(r.token) {
		if seen[c] {
			return false
		}
		seen[c] = true
	}
	return true
}

func hasNoEqualNeighbours(r reading) bool {
	before := rune(-1)
	for _, c := range string(r.token) {
		if c == before {
			return false
		}
		before = c
	}
	return true
}
