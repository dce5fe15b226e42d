package kernel

// These stand in a file for all targets, as go generate skips the files of other architectures.

//go:generate go run -C ../../tools -tags purego ./kernelasm -routine cpu -out ../internal/kernel/cpu_amd64.s
//go:generate go run -C ../../tools -tags purego ./kernelasm -routine dense -out ../internal/kernel/dense_amd64.s
//go:generate go run -C ../../tools -tags purego ./kernelasm -routine fours -out ../internal/kernel/fours_amd64.s
//go:generate go run -C ../../tools -tags purego ./kernelasm -routine fused -out ../internal/kernel/fused_amd64.s
//go:generate go run -C ../../tools -tags purego ./kernelasm -routine mixed -out ../internal/kernel/mixed_amd64.s
//go:generate go run -C ../../tools -tags purego ./kernelasm -routine scan -out ../internal/kernel/scan_amd64.s
//go:generate go run -C ../../tools -tags purego ./kernelasm -routine sums -out ../internal/kernel/sums_amd64.s
//go:generate go run -C ../../tools -tags purego ./kernelasm -routine tiles -out ../internal/kernel/tiles_amd64.s

//go:generate go run -C ../../tools -tags purego ./kernelasm -routine dense -arch arm64 -out ../internal/kernel/dense_arm64.s
//go:generate go run -C ../../tools -tags purego ./kernelasm -routine fused -arch arm64 -out ../internal/kernel/fused_arm64.s
//go:generate go run -C ../../tools -tags purego ./kernelasm -routine mixed -arch arm64 -out ../internal/kernel/mixed_arm64.s
//go:generate go run -C ../../tools -tags purego ./kernelasm -routine scan -arch arm64 -out ../internal/kernel/scan_arm64.s
//go:generate go run -C ../../tools -tags purego ./kernelasm -routine sums -arch arm64 -out ../internal/kernel/sums_arm64.s
//go:generate go run -C ../../tools -tags purego ./kernelasm -routine tiles -arch arm64 -out ../internal/kernel/tiles_arm64.s
