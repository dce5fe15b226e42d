// Package prune deletes the parts of a net that make no difference.
package prune
