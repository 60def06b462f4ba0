module hivelab

go 1.26

require (
	github.com/alecthomas/kong v1.17.0 // indirect
	github.com/alecthomas/participle/v2 v2.1.4 // indirect
	github.com/hack-pad/hackpadfs v0.2.4 // indirect
	github.com/syumai/workers v0.32.0 // indirect
	pgregory.net/rapid v1.3.0 // indirect
	rsc.io/qr v0.2.0 // indirect
)

ignore ./site/node_modules
