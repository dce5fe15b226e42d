module github.com/lsnnc/lsnnc/bench

go 1.26.0

require github.com/lsnnc/lsnnc v0.0.0

replace github.com/lsnnc/lsnnc => ..
