package stages

// version is set by the Makefile.
var version = "dev"

// Version identifies the build.
func Version() string { return version }
