module github.com/lsnnc/lsnnc/tools

go 1.26.0

require github.com/mmcloughlin/avo v0.6.0

require (
	golang.org/x/mod v0.42.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/tools v0.52.0 // indirect
)

require github.com/lsnnc/lsnnc v0.0.0

replace github.com/lsnnc/lsnnc => ../
