package layers

// layers lists the units from the bottom up. A unit is a directory with all
// below it ("." is the root package alone; a * makes a unit of each match). It
// may import itself and the units of earlier lines.
var layers = []string{
	"internal/wire internal/decimal internal/draws internal/parallel",
	"internal/source internal/suggest internal/chunk internal/lines internal/autosync internal/guard internal/jsonsplit internal/origin",
	"fixed lint internal/outfile",
	"double",
	"internal/plain internal/spool stats",
	"ecs",
	"table rng spatial pathfind",
	"sim pathfind/movingai lattice graph",
	"replay view physics crowd",
	"replay/checkpoint replay/evidence replay/jsonl replay/tasktime physics/debugview tiled",
	"netplay replay/timeline replay/trace",
	".",
	"datafile",
	"player server render sweep doctor games/*",
	"web netsim simtest",
	"cli",
	"cmd/* examples internal/tests internal/corpus",
	"bench",
}

// testUnits are the only ones in internal/ that may know the world.
var testUnits = []string{"internal/tests", "internal/corpus"}

// coreUnits depend, even through other units, on nothing outside the standard
// library but coreLibraries.
var (
	coreUnits     = []string{"fixed", "double", "stats", "ecs", "rng", "spatial", "pathfind", "sim", "physics", "crowd", "lattice", "graph"}
	coreLibraries = []string{"github.com/zeebo/xxh3", "github.com/klauspost/cpuid"}
)

// heavyLibraries would multiply the size of what a browser downloads.
var heavyLibraries = []string{
	"net/http",
	"github.com/quic-go",
	"github.com/nats-io",
	"github.com/parquet-go",
	"github.com/VictoriaMetrics",
	"golang.org/x/image",
}
