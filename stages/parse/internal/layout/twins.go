package layout

// Twins maps each name such as x' to the x that another option of the same Choice has in the same role.
func (l *Layout) Twins() map[string]string {
	var twins map[string]string
	for i, v := range l.Variables {
		for _, first := range l.Variables[:i] {
			if v.Choice == nil || first.Choice != v.Choice || first.Option == v.Option || v.Symbol == nil || first.label() != v.label() ||
				first.Type != v.Type || first.Innermost() != v.Innermost() {
				continue
			}
			if twins == nil {
				twins = map[string]string{}
			}
			twins[v.Name] = first.Name
			break
		}
	}
	return twins
}

// Sharing returns the layout as it was first read, but with some of its Twins under one name.
func (l *Layout) Sharing(names map[string]string) (Layout, bool) { return l.rebuild(names) }
