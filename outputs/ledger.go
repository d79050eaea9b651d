package outputs

import (
	"crypto/sha256"
	"errors"
	"io/fs"
	"reflect"
	"slices"
	"sync"
)

// Ledger tells which problems a stage has dealt with, and in which part their rows are.
type Ledger struct {
	dir   *Dir
	parts []string
	// partOf holds positions in parts.
	partOf map[problemKey]int32
}

// problemKey stands for a problem's id. Several ledgers of a whole dataset are open at once, and
// with the ids themselves they would take most of a run's memory.
type problemKey [12]byte

func keyOf(problemID string) problemKey {
	sum := sha256.Sum256([]byte(problemID))
	return problemKey(sum[:])
}

// Ledger reads a stage's progress from its timings.
func (d *Dir) Ledger(stage string) (Ledger, error) {
	parts, err := d.partsToRead(Timings.Name, stage)
	if err != nil {
		return Ledger{}, err
	}
	ledger := Ledger{dir: d, parts: parts, partOf: map[problemKey]int32{}}
	for i, part := range parts {
		timings, err := Timings.readPart(d, part)
		if err != nil {
			return Ledger{}, err
		}
		for _, timing := range timings {
			ledger.partOf[keyOf(OrZero(timing.ProblemID))] = int32(i)
		}
	}
	return ledger, nil
}

// Has reports whether the problem is done. The empty id stands for work on the whole run.
func (l Ledger) Has(problemID string) bool {
	_, ok := l.partOf[keyOf(problemID)]
	return ok
}

// Len counts what is done.
func (l Ledger) Len() int { return len(l.partOf) }

// ByShard counts the problems that each shard has done.
func (l Ledger) ByShard() map[Shard]int {
	counts := map[Shard]int{}
	for _, part := range l.partOf {
		_, writer := splitPartName(l.parts[part])
		counts[writer]++
	}
	return counts
}

// partsKept is how many parts a Lookup holds. Stages meet problems in nearly the same order, so a few do.
const partsKept = 4

// Lookup finds a problem's rows in a table, in bounded memory. It is safe for concurrent use.
type Lookup[T any] struct {
	table   Table[T]
	ledgers []Ledger
	mu      sync.Mutex
	recent  []loadedPart[T]
}

type loadedPart[T any] struct {
	name      string
	byProblem map[string][]T
}

// Lookup indexes the table by the ledgers of the stages that wrote it. T must have a ProblemID string.
func (t Table[T]) Lookup(l ...Ledger) *Lookup[T] { return &Lookup[T]{table: t, ledgers: l} }

// Of returns the problem's rows, in the order written.
func (l *Lookup[T]) Of(problemID string) (all []T, err error) {
	for _, ledger := range l.ledgers {
		rows, err := l.inStage(ledger, problemID)
		if err != nil {
			return nil, err
		}
		all = append(all, rows...)
	}
	return all, nil
}

func (l *Lookup[T]) inStage(ledger Ledger, problemID string) ([]T, error) {
	position, ok := ledger.partOf[keyOf(problemID)]
	if !ok {
		return nil, nil
	}
	name := ledger.parts[position]
	l.mu.Lock()
	defer l.mu.Unlock()
	if i := slices.IndexFunc(l.recent, func(p loadedPart[T]) bool { return p.name == name }); i >= 0 {
		return l.recent[i].byProblem[problemID], nil
	}
	rows, err := l.table.readPart(ledger.dir, name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) { // A commit with no rows for a table has no part in it.
		return nil, err
	}
	part := loadedPart[T]{name: name, byProblem: map[string][]T{}}
	for i := range rows {
		id := reflect.ValueOf(&rows[i]).Elem().FieldByName("ProblemID").String()
		part.byProblem[id] = append(part.byProblem[id], rows[i])
	}
	if len(l.recent) == partsKept*len(l.ledgers) {
		l.recent = slices.Delete(l.recent, 0, 1)
	}
	l.recent = append(l.recent, part)
	return part.byProblem[problemID], nil
}
