package link

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"benchpad/internal/result"
	"benchpad/internal/text/units"
)

// rounded gives each summary the fewest digits that leave its table as it was.
func rounded(document result.Document) result.Document {
	twoDecimals := func(value float64) string { return strconv.FormatFloat(value, 'f', 2, 64) }
	perMillion := func(value float64) string { return units.Count(value * 1e6) }
	eitherWay := func(value float64) string { return units.Count(value) + units.Bytes(value) }
	asChange := func(ratio float64) string { return units.Percent(ratio) + units.Ratio(ratio) }
	document = document.Clone()
	document.Parts = slices.Clone(document.Parts)
	for i, part := range document.Parts {
		document.Parts[i].Shown, document.Parts[i].Claims, document.Parts[i].Spent = roundedChange(part.Shown), roundedClaims(part.Claims), result.Spent{}
	}
	document.Claims, document.Spent = roundedClaims(document.Claims), result.Spent{}
	for i := range document.Runs {
		run := &document.Runs[i]
		for _, ns := range []*float64{&run.ElapsedNs, &run.EmptyLoopNs, &run.Machine.TimerStepNs} {
			*ns = shortest(*ns, units.Time)
		}
		for _, v := range run.Sides() {
			// Only the engine needs them, to measure more.
			v.Counts = nil
			if v.Change != nil {
				c, ratio := *v.Change, &v.Change.Ratio
				round(asChange, &ratio, &c.RatioLow, &c.RatioHigh)
				for _, shift := range []**result.Shift{&c.Bytes, &c.Allocs} {
					if *shift != nil {
						s := **shift
						s.By = shortest(s.By, eitherWay)
						round(func(end float64) string { return eitherWay(math.Abs(end - s.By)) }, &s.Low, &s.High)
						*shift = &s
					}
				}
				c.Ratio, v.Change = *ratio, &c
			}
			v.LongestStretchNs = shortest(v.LongestStretchNs, units.Time)
			if v.GCShare != nil {
				v.GCShare = new(math.Round(*v.GCShare*100) / 100)
			}
			round(units.Time, &v.TimeNs, &v.TimeLowNs, &v.TimeHighNs, &v.CPUNs, &v.MedianNs, &v.MedianLowNs, &v.MedianHighNs, &v.MeanNs, &v.ErrorNs, &v.StdDevNs)
			round(units.Ratio, &v.Ratio, &v.RatioLow, &v.RatioHigh, &v.AllocRatio, &v.PValue)
			round(twoDecimals, &v.RatioSD)
			round(perMillion, &v.GCCyclesPerOp)
			round(eitherWay, &v.BytesPerOp, &v.AllocsPerOp)
			v.Profile = roundedProfile(v.Profile, eitherWay)
			v.Metrics = maps.Clone(v.Metrics)
			for name, value := range v.Metrics {
				v.Metrics[name] = shortest(value, eitherWay)
			}
		}
	}
	return document
}

func round(show func(float64) string, figures ...**float64) {
	for _, figure := range figures {
		if *figure != nil {
			*figure = new(shortest(**figure, show))
		}
	}
}

func roundedClaims(claims []result.Claim) []result.Claim {
	claims = slices.Clone(claims)
	for i := range claims {
		round(units.Ratio, &claims[i].Ratio, &claims[i].RatioLow, &claims[i].RatioHigh)
	}
	return claims
}

func roundedChange(exact *result.Shown) *result.Shown {
	if exact == nil {
		return nil
	}
	shown := *exact
	shown.GeoMean, shown.Rows = shortest(shown.GeoMean, units.Change), map[string]result.Comparison{}
	for id, row := range exact.Rows {
		round(units.Change, &row.Ratio, &row.RatioLow, &row.RatioHigh)
		round(func(p float64) string { return strconv.FormatFloat(p, 'f', 3, 64) }, &row.PValue)
		shown.Rows[id] = row
	}
	return &shown
}

func roundedProfile(whole *result.Profile, show func(float64) string) *result.Profile {
	if whole == nil {
		return nil
	}
	top := whole.Top()
	var figures []*float64
	for i := range top.CPU {
		top.CPU[i].Share = toDigits(top.CPU[i].Share, 3)
	}
	for i := range top.Allocs {
		figures = append(figures, &top.Allocs[i].AllocsPerOp, &top.Allocs[i].BytesPerOp)
	}
	for i := range top.Changes {
		c := &top.Changes[i]
		figures = append(figures, &c.Before.Allocs, &c.Before.Bytes, &c.After.Allocs, &c.After.Bytes)
	}
	for _, figure := range figures {
		*figure = shortest(*figure, show)
	}
	return top
}

func toDigits(value float64, digits int) float64 {
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'e', digits-1, 64), 64)
	return value
}

// shortest tries the other neighbour too, since rounding twice can go the wrong way.
func shortest(value float64, show func(float64) string) float64 {
	shown := show(value)
	for digits := 3; digits < 16; digits++ {
		nearest := toDigits(value, digits)
		step := math.Copysign(math.Pow10(int(math.Floor(math.Log10(math.Abs(value))))+1-digits), value-nearest)
		for _, candidate := range []float64{nearest, toDigits(nearest+step, digits)} {
			if show(candidate) == shown {
				return candidate
			}
		}
	}
	return value
}

// Summarise makes a link of a complete document, without samples or prints.
// If that is still over [ShortLength],
// it also leaves out the table's lesser columns, and the sentences that a reader can work out again.
func Summarise(site string, document result.Document) (string, error) {
	if err := document.Validate(); err != nil {
		return "", err
	}
	results := document.Split()
	for i := range results {
		results[i] = results[i].WithoutSamples()
	}
	link, err := Encode(site, result.Join(results))
	if err == nil && len(link) <= ShortLength {
		return link, nil
	}
	for i := range results {
		keepOnlyRatios(&results[i])
	}
	return Encode(site, result.Join(results))
}

// Payload is the part of a link after its route, without samples or prints. A demo carries its results so.
// It shows no name, title or note, and so they have none.
func Payload(results ...result.Document) (string, error) {
	var bare []result.Document
	for _, document := range results {
		document.Name, document.Title, document.Note = "", "", ""
		bare = append(bare, document.WithoutSamples())
	}
	link, err := Encode("", result.Join(bare))
	return strings.TrimPrefix(link, Route), err
}

func keepOnlyRatios(document *result.Document) {
	if document.Sweep != nil {
		document.Sweep = new(*document.Sweep)
		document.Sweep.Trends = nil
	}
	if document.Overview != nil {
		document.Overview = &result.Overview{Chosen: document.Overview.Chosen}
	}
	for i := range document.Runs {
		run := &document.Runs[i]
		run.Answer, run.ElapsedNs, run.EmptyLoopNs = "", 0, 0
		for _, v := range run.Sides() {
			v.MeanNs, v.ErrorNs, v.StdDevNs, v.RatioSD, v.AllocRatio, v.GCCyclesPerOp = nil, nil, nil, nil, nil, nil
			v.CPUNs, v.GCShare, v.LongestStretchNs = nil, nil, 0
			if v.TimeNs != nil {
				v.MedianNs, v.MedianLowNs, v.MedianHighNs = nil, nil, nil
			}
			v.Metrics = maps.Clone(v.Metrics)
			for name, value := range v.Metrics {
				v.Metrics[name] = toDigits(value, 3)
			}
		}
	}
}

// Links are those that a sender can choose from.
type Links struct {
	// Whole is empty if the document is too large for one.
	Whole string
	// Summaries is set only if Whole is over [ShortLength], and this is clearly shorter.
	Summaries string
}

// Offer makes the links of a document. Its error is that of the whole link.
func Offer(site string, document result.Document) (links Links, err error) {
	if links.Whole, err = Encode(site, document); err == nil && len(links.Whole) <= ShortLength {
		return links, nil
	}
	// Where the source is most of a link, losing the samples would gain nothing.
	if short, _ := Summarise(site, document); err != nil || len(short) <= max(ShortLength, len(links.Whole)*3/4) {
		links.Summaries = short
	}
	return links, err
}
