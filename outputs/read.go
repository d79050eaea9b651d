package outputs

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"reflect"
	"slices"
	"sync"

	"github.com/parquet-go/parquet-go"
)

// Rows streams a table, one part in memory at a time.
func (t Table[T]) Rows(d *Dir) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		parts, err := d.partsToRead(t.Name, "")
		for i := 0; i < len(parts) && err == nil; i++ {
			var rows []T
			rows, err = t.readPart(d, parts[i])
			for _, row := range rows {
				if !yield(row, nil) {
					return
				}
			}
		}
		if err != nil {
			var none T
			yield(none, err)
		}
	}
}

// Each calls visit on every row of a table.
func (t Table[T]) Each(d *Dir, visit func(T)) error {
	for row, err := range t.Rows(d) {
		if err != nil {
			return err
		}
		visit(row)
	}
	return nil
}

func (t Table[T]) readPart(d *Dir, part string) (rows []T, err error) {
	path := d.path(t.Name, part)
	defer func() {
		if cause := recover(); cause != nil { // The library panics on some damaged files.
			rows, err = nil, fmt.Errorf("%s is damaged: %v", path, cause)
		}
	}()
	if rows, err = parquet.ReadFile[T](path); err != nil {
		return nil, fmt.Errorf("reading %s: %w", path, err)
	}
	return rows, nil
}

// Ledger tells which problems a stage has dealt with, and in which part their rows are.
type Ledger struct {
	dir    *Dir
	partOf map[string]string
}

// Ledger reads a stage's progress from its timings.
func (d *Dir) Ledger(stage string) (Ledger, error) {
	ledger := Ledger{dir: d, partOf: map[string]string{}}
	parts, err := d.partsToRead(Timings.Name, stage)
	if err != nil {
		return Ledger{}, err
	}
	for _, part := range parts {
		timings, err := Timings.readPart(d, part)
		if err != nil {
			return Ledger{}, err
		}
		for _, timing := range timings {
			ledger.partOf[OrZero(timing.ProblemID)] = part
		}
	}
	return ledger, nil
}

// Has reports whether the problem is done. The empty id stands for work on the whole run.
func (l Ledger) Has(problemID string) bool {
	_, ok := l.partOf[problemID]
	return ok
}

// Len counts what is done.
func (l Ledger) Len() int { return len(l.partOf) }

// ByShard counts the problems that each shard has done.
func (l Ledger) ByShard() map[Shard]int {
	counts := map[Shard]int{}
	for _, part := range l.partOf {
		_, writer := splitPartName(part)
		counts[writer]++
	}
	return counts
}

// partsKept is how many parts a Lookup holds. Stages meet problems in nearly the same order, so a few do.
const partsKept = 4

// Lookup finds a problem's rows in a table, in bounded memory. It is safe for concurrent use.
type Lookup[T any] struct {
	table  Table[T]
	ledger Ledger
	mu     sync.Mutex
	recent []loadedPart[T]
}

type loadedPart[T any] struct {
	name      string
	byProblem map[string][]T
}

// Lookup indexes the table by the ledger of the stage that wrote it. T must have a ProblemID string.
func (t Table[T]) Lookup(l Ledger) *Lookup[T] { return &Lookup[T]{table: t, ledger: l} }

// Of returns the problem's rows, in the order written. They must not be modified.
func (l *Lookup[T]) Of(problemID string) ([]T, error) {
	name, ok := l.ledger.partOf[problemID]
	if !ok {
		return nil, nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if i := slices.IndexFunc(l.recent, func(p loadedPart[T]) bool { return p.name == name }); i >= 0 {
		return l.recent[i].byProblem[problemID], nil
	}
	rows, err := l.table.readPart(l.ledger.dir, name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) { // A commit with no rows for a table has no part in it.
		return nil, err
	}
	part := loadedPart[T]{name: name, byProblem: map[string][]T{}}
	for i := range rows {
		id := reflect.ValueOf(&rows[i]).Elem().FieldByName("ProblemID").String()
		part.byProblem[id] = append(part.byProblem[id], rows[i])
	}
	if len(l.recent) == partsKept {
		l.recent = slices.Delete(l.recent, 0, 1)
	}
	l.recent = append(l.recent, part)
	return part.byProblem[problemID], nil
}
