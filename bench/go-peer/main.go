// Command go-peer evaluates and times HCL with hashicorp/hcl v2 and go-cty.
//
// Build on Debian, from this directory:
//
//	apt-get install golang-go golang-github-hashicorp-hcl-v2-dev golang-github-zclconf-go-cty-dev
//	GO111MODULE=off CGO_ENABLED=0 GOPATH=/usr/share/gocode go build -o go-peer .
//
// Time an expression. Evaluation excludes parsing and building the input values:
//
//	echo '{"expr":"var.n + 1","types":"object({n=number})","input":{"var":{"n":1}}}' | ./go-peer
//	{"evalNs":...,"result":2}
//
// An expression that this library cannot evaluate, such as a call of a function that only Terraform has,
// returns {"unsupported":"the reason"}.
//
// Time the parsing of a whole file:
//
//	./go-peer -file main.tf
//	{"bytes":...,"mbPerSec":...,"parseNs":...}
//
// Times are nanoseconds per operation in the fastest round. Errors go to stderr, with exit status 1.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"os"
	"time"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	ctyjson "github.com/zclconf/go-cty/cty/json"
)

var (
	file      = flag.String("file", "", "time the parsing of this .tf file instead of reading stdin")
	rounds    = flag.Int("rounds", 5, "number of timing rounds; 0 returns the result only")
	roundTime = flag.Duration("round-time", 50*time.Millisecond, "minimum duration of a round")
)

func main() {
	flag.Parse()
	run := timeExpression
	if *file != "" {
		run = timeFile
	}
	exitOnError(json.NewEncoder(os.Stdout).Encode(run()))
}

func timeExpression() map[string]any {
	var request struct {
		Expr, Types string
		Input       struct{ Var any }
	}
	decoder := json.NewDecoder(os.Stdin)
	decoder.UseNumber()
	exitOnError(decoder.Decode(&request))

	varType, defaults, diags := typeexpr.TypeConstraintWithDefaults(parseExpression([]byte(request.Types)))
	exitOnDiagnostics(diags)
	variables := toValue(request.Input.Var, varType)
	if defaults != nil {
		variables = defaults.Apply(variables)
	}
	ctx := &hcl.EvalContext{
		Variables: map[string]cty.Value{"var": variables},
		Functions: functions,
	}
	expr := parseExpression([]byte(request.Expr))
	start := time.Now()
	result, diags := expr.Value(ctx)
	firstCallTime := time.Since(start)
	if diags.HasErrors() {
		return map[string]any{"unsupported": diags[0].Detail}
	}

	evalNs := float64(firstCallTime)
	// Go needs no warm-up, so a call of at least one second is timed once.
	if firstCallTime < time.Second {
		evalNs = timeOperation(func() { expr.Value(ctx) })
	}
	return map[string]any{"result": ctyjson.SimpleJSONValue{Value: result}, "evalNs": evalNs}
}

func timeFile() map[string]any {
	source, err := os.ReadFile(*file)
	exitOnError(err)
	parseFile := func() {
		_, diags := hclsyntax.ParseConfig(source, *file, hcl.InitialPos)
		exitOnDiagnostics(diags)
	}
	parseFile()
	report := map[string]any{"bytes": len(source)}
	if ns := timeOperation(parseFile); ns > 0 {
		report["parseNs"], report["mbPerSec"] = ns, float64(len(source))*1e3/ns
	}
	return report
}

func parseExpression(source []byte) hclsyntax.Expression {
	expr, diags := hclsyntax.ParseExpression(source, "expr", hcl.InitialPos)
	exitOnDiagnostics(diags)
	return expr
}

// toValue turns decoded JSON into a value of the given type. It builds lists and
// maps directly, because go-cty's conversion of a long tuple takes quadratic time.
func toValue(data any, targetType cty.Type) cty.Value {
	elementType := cty.DynamicPseudoType
	if targetType.IsCollectionType() {
		elementType = targetType.ElementType()
	}
	value := cty.NullVal(cty.DynamicPseudoType)
	switch data := data.(type) {
	case bool:
		value = cty.BoolVal(data)
	case string:
		value = cty.StringVal(data)
	case json.Number:
		value = cty.MustParseNumberVal(data.String())
	case []any:
		items := make([]cty.Value, len(data))
		for i, item := range data {
			items[i] = toValue(item, elementType)
		}
		if targetType.IsListType() && len(items) > 0 && !elementType.HasDynamicTypes() {
			return cty.ListVal(items)
		}
		value = cty.TupleVal(items)
	case map[string]any:
		attrs := make(map[string]cty.Value, len(data))
		for key, item := range data {
			if targetType.IsObjectType() && targetType.HasAttribute(key) {
				attrs[key] = toValue(item, targetType.AttributeType(key))
			} else {
				attrs[key] = toValue(item, elementType)
			}
		}
		if targetType.IsMapType() && len(attrs) > 0 && !elementType.HasDynamicTypes() {
			return cty.MapVal(attrs)
		}
		value = cty.ObjectVal(attrs)
	}
	value, err := convert.Convert(value, targetType)
	exitOnError(err)
	return value
}

// timeOperation returns the nanoseconds per call of op in the fastest round, or 0 without rounds.
func timeOperation(op func()) float64 {
	minimumNs := 0.0
	for round := 0; round < *rounds; round++ {
		start, callCount := time.Now(), 0
		// Batches grow so that the cost of reading the clock is negligible.
		for callCount == 0 || time.Since(start) < *roundTime {
			for batch := callCount/4 + 1; batch > 0; batch-- {
				op()
				callCount++
			}
		}
		if ns := float64(time.Since(start)) / float64(callCount); round == 0 || ns < minimumNs {
			minimumNs = ns
		}
	}
	return math.Round(minimumNs)
}

func exitOnDiagnostics(diags hcl.Diagnostics) {
	if diags.HasErrors() {
		exitOnError(diags)
	}
}

func exitOnError(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "go-peer:", err)
		os.Exit(1)
	}
}
