package ablate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"stab/outputs"
	"stab/stages"
)

// variant is one version of the method.
type variant struct {
	name, changes string
	config        stages.Config
	// key digests the settings that its generators were written with.
	key string
}

// reference is the variant that the others are compared with, if it is among them.
const reference = "full"

type method struct {
	name, changes string
	apply         func(*stages.Config)
}

func matching(name string) method {
	return method{name, "only the scenarios that --match " + name + " retrieves", func(c *stages.Config) {
		c.Match, c.Ablation.RetrievedOnly = name, true
	}}
}

func removeSaturator(c *stages.Config) { c.Ablation.NoSaturator = true }

func removeInjector(c *stages.Config) { c.Match, c.Ablation.NoInjector = "none", true }

var methods = []method{
	{reference, "nothing", func(*stages.Config) {}},
	matching("keyword"), matching("knn"), matching("paper"),
	{"no-saturator", "no boundary", removeSaturator},
	{"no-injector", "no scenarios", removeInjector},
	{"base", "no boundary and no scenarios", func(c *stages.Config) { removeSaturator(c); removeInjector(c) }},
	{"random", "uniformly random inputs at boundary 0", func(c *stages.Config) {
		removeInjector(c)
		c.Synth, c.Model, c.Ablation.LargestOnly = "builtin", "", true
	}},
	matching("hybrid"),
}

// DefaultVariants are those of an ablation that names none.
func DefaultVariants() []string { return methodNames()[:len(methods)-1] }

func methodNames() []string {
	names := make([]string, len(methods))
	for i, m := range methods {
		names[i] = m.name
	}
	return names
}

const variantOptions = "name, model, base-url, synth, generators, embed-model, embed-url, labels and top-k"

// mostNameBytes leaves room for the prefix within a file system's limit.
const mostNameBytes = 200

// parseVariants reads each METHOD+flag=value+… as a change to config.
func parseVariants(config stages.Config, texts []string) ([]variant, error) {
	if config.Generators != "" {
		return nil, stages.Usagef("--generators would make all variants alike; give it to one, as in --variants full,full+generators=PATH")
	}
	if len(texts) == 0 {
		return nil, stages.Usagef("--variants names no variant")
	}
	var variants []variant
	for _, text := range texts {
		v, err := parseVariant(config, strings.TrimSpace(text))
		if err != nil {
			return nil, stages.Usagef("--variants: %v", err)
		}
		if slices.ContainsFunc(variants, func(other variant) bool { return strings.EqualFold(other.name, v.name) }) {
			return nil, stages.Usagef("--variants: two are called %s; leave one out, or add +name=NAME to it", v.name)
		}
		variants = append(variants, v)
	}
	return variants, nil
}

func parseVariant(config stages.Config, text string) (variant, error) {
	parts := strings.Split(text, "+")
	i := slices.Index(methodNames(), parts[0])
	if i < 0 {
		return variant{}, fmt.Errorf("unknown variant %q; the variants are %s", parts[0], strings.Join(methodNames(), ", "))
	}
	methods[i].apply(&config)
	name, changes, given := parts[0], []string{methods[i].changes}, ""
	for _, option := range parts[1:] {
		flag, value, _ := strings.Cut(option, "=")
		if flag == "name" && value != "" {
			given = value
			continue
		}
		if err := setOption(&config, flag, value); err != nil {
			return variant{}, fmt.Errorf("%s: %w", parts[0], err)
		}
		if !strings.HasSuffix(flag, "-url") { // A URL may hold a password.
			name, changes = name+"-"+flag+"-"+value, append(changes, "--"+flag+" "+value)
		}
	}
	if given != "" {
		name = given
	}
	if i == 0 && len(changes) > 1 {
		changes = changes[1:]
	}
	if name = outputs.SafeName(name); len(name) > mostNameBytes {
		return variant{}, fmt.Errorf("the name of a %s variant is too long for a folder; add +name=NAME", parts[0])
	}
	if config.Ablation.LargestOnly && (config.Model != "" || config.Generators != "") {
		return variant{}, fmt.Errorf("%s takes no model or generators", parts[0])
	}
	config.Out = outputs.VariantPath(config.Out, name)
	if err := config.Check(); err != nil {
		return variant{}, fmt.Errorf("%s: %w", name, err)
	}
	return variant{name: name, changes: strings.Join(changes, "; "), config: config}, nil
}

func setOption(c *stages.Config, flag, value string) (err error) {
	field := map[string]*string{
		"model": &c.Model, "base-url": &c.BaseURL, "synth": &c.Synth, "generators": &c.Generators,
		"embed-model": &c.EmbedModel, "embed-url": &c.EmbedURL, "labels": &c.Labels,
	}[flag]
	switch {
	case field == nil && flag != "top-k" && flag != "name":
		return fmt.Errorf("a variant cannot change %q, since variants must share their problems, seed and judge; it can set %s", flag, variantOptions)
	case value == "":
		return fmt.Errorf("+%s needs a value, as in +%s=VALUE", flag, flag)
	case field == nil:
		if c.TopK, err = strconv.Atoi(value); err != nil {
			return fmt.Errorf("top-k is %q; it must be a whole number", value)
		}
		return nil
	case flag == "generators":
		c.Synth, c.Model = "", ""
	}
	*field = value
	return nil
}
