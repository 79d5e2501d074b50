//go:build !purego

package kernel

// Every arm64 processor has NEON. This is a variable so that tests can compare the paths.
var useAssembly = true
