package stages

// variation is how the run of one variant differs from a plain run, beyond its flags.
type variation struct{}
