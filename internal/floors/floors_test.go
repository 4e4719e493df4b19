package floors

// floors lists the units from the bottom up. A unit is a directory with all
// below it ("." is the root package alone; a * makes a unit of each match). It
// may import itself and the units of earlier lines.
var floors = []string{
	"internal/wire",
	"internal/source internal/refdata internal/suggest internal/parallel internal/floors internal/scripttest internal/chunk internal/lines internal/autosync internal/guard internal/jsonsplit internal/origin internal/cluster internal/natstest",
	"fixed lint internal/outfile",
	"internal/plain internal/spool",
	"ecs",
	"rng spatial pathfind",
	"sim",
	"replay view physics",
	"internal/evidence physics/debugview",
	"netplay internal/jsonl internal/checkpoint internal/filekind internal/series",
	".",
	"internal/catalog",
	"server games/* internal/testgames internal/timeline internal/tasktime",
	"internal/trace internal/doctor internal/netsim internal/render internal/web internal/batch internal/movingai internal/starter internal/vet",
	"internal/debugger internal/fleet",
	"internal/command",
	"cli simtest",
	"cmd/* internal/api internal/corpus internal/manual",
	"bench examples",
}

// coreUnits depend, even through other units, on nothing outside the standard
// library but coreLibraries.
var (
	coreUnits     = []string{"fixed", "ecs", "rng", "spatial", "pathfind", "sim", "physics"}
	coreLibraries = []string{"github.com/zeebo/xxh3", "github.com/klauspost/cpuid"}
)

// heavyLibraries would multiply the size of what a browser downloads.
var heavyLibraries = []string{
	"net/http",
	"github.com/spf13/cobra",
	"github.com/quic-go",
	"github.com/nats-io",
	"github.com/prometheus",
	"golang.org/x/image",
}
