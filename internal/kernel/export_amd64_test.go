//go:build !purego

package kernel

var UseAVX2 = &useAVX2
