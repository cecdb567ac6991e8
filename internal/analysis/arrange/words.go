package arrange

import (
	"slices"
	"strings"
	"unicode"
)

type set map[string]bool

func setOf(members ...string) set {
	s := make(set, len(members))
	for _, member := range members {
		s[member] = true
	}
	return s
}

// A vocabulary is words in lower case, with a space between each two.
type vocabulary string

func (v vocabulary) has(word string) bool {
	return word != "" && strings.Contains(" "+string(v)+" ", " "+strings.ToLower(word)+" ")
}

func (v vocabulary) occursIn(name string) bool { return slices.ContainsFunc(wordsOf(name), v.has) }

const (
	// implementationKeys are those of key=value parts that name rivals.
	implementationKeys vocabulary = "impl implementation algo algorithm method variant strategy approach lib library engine backend"
	// versionWords mark one of several versions of the same code.
	versionWords vocabulary = "old new naive fast faster slow slower std stdlib optimized optimised baseline before after " +
		"legacy original improved unsafe safe reflect reflection generic simd asm unrolled v1 v2 v3"
	// techniqueWords often name a way to do something, but may also name a kind of data.
	techniqueWords vocabulary = "map slice array list tree heap builder buffer sprintf fmt strconv concat plus append copy mutex rwmutex " +
		"atomic channel chan sync pool pooled prealloc loop table switch regexp regex linear binary recursive iterative pointer value interface"
	sizeWords  vocabulary = "tiny small short medium mid big large long huge empty"
	inputWords            = sizeWords + " nil none zero one single few many simple complex nested deep wide flat sparse dense ascii unicode " +
		"sorted reversed random shuffled hit miss valid invalid best worst first last middle easy hard mixed"
	typeWords vocabulary = "int uint float string strings bytes bool struct time"
	// numberedWords are followed by a number that is no size.
	numberedWords vocabulary = "v version int uint float base sha md crc fnv adler utf murmur xxh"
)

// jobs lists, in each entry, words for one thing that a library does.
var jobs = []vocabulary{
	"encode encoder encoding marshal serialize pack", "decode decoder decoding unmarshal deserialize unpack",
	"escape quote", "unescape unquote", "parse parser", "validate", "compress", "decompress", "encrypt", "decrypt", "sign", "verify", "push", "pop",
	"sort", "hash", "join concat", "split", "compile", "match", "render", "delete remove",
	reading, writing, formatting,
}

const (
	reading    vocabulary = "read get load lookup find search contains"
	writing    vocabulary = "write set put store insert add"
	formatting vocabulary = "format"
)

// wordsOf splits a name at punctuation, at capitals and before digits: JSONParse_1kB has JSON, Parse and 1kB.
func wordsOf(name string) (words []string) {
	for _, field := range strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		letters, start := []rune(field), 0
		for i := 1; i < len(letters); i++ {
			last, this := letters[i-1], letters[i]
			beginsWord := unicode.IsUpper(this) && i+1 < len(letters) && unicode.IsLower(letters[i+1])
			beginsNumber := unicode.IsDigit(this) && !unicode.IsDigit(last) && !numberedWords.has(string(letters[start:i]))
			if beginsWord || beginsNumber || unicode.IsUpper(this) && unicode.IsLower(last) && !unicode.IsDigit(letters[start]) {
				words, start = append(words, string(letters[start:i])), i
			}
		}
		words = append(words, string(letters[start:]))
	}
	return words
}

func isNumber(word string) bool { return word != "" && '0' <= word[0] && word[0] <= '9' }

func looksLikeInput(name string) bool {
	words := wordsOf(name)
	isFile := strings.Contains(name, ".") && name == strings.ToLower(name) && slices.ContainsFunc(words, vocabulary("txt json xml csv html bin").has)
	return isFile || slices.ContainsFunc(words, isNumber) || inputWords.occursIn(name)
}

func count(names []string, counts func(string) bool) (n int) {
	for _, name := range names {
		if counts(name) {
			n++
		}
	}
	return n
}

func all(names []string, holds func(string) bool) bool { return count(names, holds) == len(names) }

// jobWord returns the first word of a name that is a job's, and that job.
func jobWord(name string) (string, vocabulary) {
	for _, word := range wordsOf(name) {
		if at := slices.IndexFunc(jobs, func(job vocabulary) bool { return job.has(word) }); at >= 0 {
			return word, jobs[at]
		}
	}
	return "", ""
}

func jobOf(name string) vocabulary { _, job := jobWord(name); return job }

// areDifferentJobs is true of Encode and Decode, and false of Join and Concat.
func areDifferentJobs(names []string) bool {
	found := map[vocabulary]int{}
	for _, name := range names {
		found[jobOf(name)]++
	}
	// Writing and formatting are also ways to build a string, so they count only beside their opposites.
	if found[reading] == 0 {
		delete(found, writing)
	}
	if !slices.ContainsFunc(names, vocabulary("parse").occursIn) {
		delete(found, formatting)
	}
	delete(found, "")
	named := 0
	for _, n := range found {
		named += n
	}
	return len(found) > 1 && 2*named >= len(names)
}
