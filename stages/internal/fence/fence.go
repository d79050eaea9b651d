// Package fence finds the fenced code blocks in a model's reply. It is more lenient than Markdown,
// as models put fences at the ends of other lines and forget to close them.
package fence

import (
	"regexp"
	"slices"
	"strings"
)

// A fence opens on a line of its own, or after prose that ends in a colon, or after any prose if it names Python.
var opening = regexp.MustCompile("^([ \t]*)(`{3,}|~{3,})[ \t]*([\\w+#.-]*)\\s*$" +
	"|^[^`]*(?:: *(`{3,})([\\w+#.-]*)|(`{3,})((?i:python3?|py)))\\s*$")

// Block is a fenced piece of a reply, without the indentation of its fence.
type Block struct {
	Label, Text string
	// Open is set when the reply ends inside the block.
	Open bool
}

// Blocks returns the blocks that hold something.
func Blocks(reply string) []Block {
	var blocks []Block
	var indent, fence string
	for line := range strings.Lines(reply) {
		if fence != "" {
			last := &blocks[len(blocks)-1]
			line = strings.TrimPrefix(line, indent)
			code, closes := strings.CutSuffix(strings.TrimRight(line, " \t\n"), fence)
			label, leads := strings.CutPrefix(strings.TrimSpace(line), fence)
			if !closes && !leads {
				last.Text += line
				continue
			}
			if !leads {
				last.Text += code + "\n"
			}
			// A fence that names Python opens the next block, with this one unclosed.
			if last.Open, fence = false, ""; !strings.HasPrefix(label, "py") || !leads {
				continue
			}
		}
		if m := opening.FindStringSubmatch(line); m != nil {
			indent, fence = m[1], m[2]+m[4]+m[6]
			blocks = append(blocks, Block{Label: m[3] + m[5] + m[7], Open: true})
		}
	}
	return slices.DeleteFunc(blocks, func(b Block) bool { return strings.TrimSpace(b.Text) == "" })
}
