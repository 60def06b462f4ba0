package precise

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestWholePowersAreTheNearestDoubles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		x, n := (random.Float64()-0.5)*20, 3+random.IntN(40)
		exact := big.NewFloat(1).SetPrec(4000)
		for range n {
			exact.Mul(exact, big.NewFloat(x))
		}
		if want, _ := exact.Float64(); Pow(x, float64(n)) != want {
			t.Fatalf("Pow(%v, %d) = %v, want %v", x, n, Pow(x, float64(n)), want)
		}
	}
}

func TestPowersOfTenHaveWholeLogarithms(t *testing.T) {
	for n := -20; n <= 22; n++ {
		if got := Log10(math.Pow10(n)); got != float64(n) {
			t.Errorf("Log10(1e%d) = %v", n, got)
		}
	}
}

func TestCloseToGo(t *testing.T) {
	functions := map[string][2]func(float64) float64{
		"exp": {Exp, math.Exp}, "log": {Log, math.Log}, "log10": {Log10, math.Log10}, "sin": {Sin, math.Sin}, "cos": {Cos, math.Cos},
		"tan": {Tan, math.Tan}, "asin": {Asin, math.Asin}, "acos": {Acos, math.Acos}, "atan": {Atan, math.Atan},
		"cbrt": {Cbrt, math.Cbrt}, "sinh": {Sinh, math.Sinh}, "cosh": {Cosh, math.Cosh}, "tanh": {Tanh, math.Tanh},
	}
	inputs := []float64{0, 1, -1, 1e-300, 1e300, -1e300, 650, -800, math.Inf(1), math.Inf(-1), math.NaN()}
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		inputs = append(inputs, random.NormFloat64()*math.Pow10(random.IntN(6)-3))
	}
	for name, pair := range functions {
		for _, x := range inputs {
			got, want := pair[0](x), pair[1](x)
			if got != want && !(math.IsNaN(got) && math.IsNaN(want)) && !(math.Abs(got-want) <= 1e-11*math.Abs(want)) {
				t.Errorf("%s(%v) = %v, and Go has %v", name, x, got, want)
			}
		}
	}
}
