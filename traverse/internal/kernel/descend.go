package kernel

// Rays is how many rays descend a tree abreast.
const Rays = 64

// Queue lists rays, each with the child that it visits next.
type Queue struct {
	Rays [Rays + 2*Width]int32
	Refs [Rays + 2*Width]Ref
	Len  int
}

// Add appends a ray.
func (q *Queue) Add(ray int32, ref Ref) {
	q.Rays[q.Len], q.Refs[q.Len] = ray, ref
	q.Len++
}

// Wavefront takes unrelated rays through a tree with no branch that depends on them. It sorts them
// by what they visit next, and gives each list a pass of its own, in which their cache misses overlap.
// See Laine, Karras and Aila, "Megakernels Considered Harmful", HPG 2013.
type Wavefront struct {
	// Rays come first, so that they are aligned. Those from [Rays] on stand in for the others in placings.
	Rays      [2 * Rays]Ray
	Distances [Rays + 1]Distances

	// The caller adds rays to Ready. It takes them from Ended and AtWall, and from Parked: at a
	// [LaneRef], at one of its own leaves, or at a packet that the kernels cannot settle.
	Ready, Ended, AtWall, Parked        Queue
	AtNode, AtPacket, AtQuadrics, AtHit Queue
	Search
}

// Step gives each ready ray one visit, or hands it to the caller.
func (w *Wavefront) Step() {
	run(w, classifyVector, classifyPortable)
	if w.AtNode.Len > 0 {
		w.NodeVisits += int64(w.AtNode.Len)
		run(w, visitNodesVector, visitNodesPortable)
	}
	if w.AtPacket.Len > 0 {
		w.PacketVisits += int64(w.AtPacket.Len)
		run(w, visitPacketsVector, visitPacketsPortable)
		run(w, acceptHitsVector, acceptHitsPortable)
	}
	if w.AtQuadrics.Len > 0 {
		w.PacketVisits += int64(w.AtQuadrics.Len)
		run(w, visitQuadricsVector, visitQuadricsPortable)
	}
}

// Drain takes the ready rays on one by one, as far as [Search.Descend] goes.
func (w *Wavefront) Drain() {
	queues, n := w.queues(), w.Ready.Len
	queues[NodeRef], queues[PlacingNodeRef] = &w.Ready, &w.Ready
	queues[PacketRef], queues[QuadricsRef] = &w.Parked, &w.Parked
	w.Ready.Len = 0
	for i, ray := range w.Ready.Rays[:n] {
		ref := w.Ready.Refs[i]
		if !ref.Stops() {
			ref = w.Descend(&w.Rays[ray], ref)
		}
		queues[ref.Kind()].Add(ray, ref)
	}
}

// queues returns the queue for each kind of reference.
func (w *Wavefront) queues() [1 << RefKindBits]*Queue {
	return [...]*Queue{
		NodeRef: &w.AtNode, PacketRef: &w.AtPacket, QuadricsRef: &w.AtQuadrics, PlacingNodeRef: &w.AtNode,
		EndRef: &w.Ended, WallRef: &w.AtWall, LaneRef: &w.Parked, LeafRef: &w.Parked,
	}
}

func classifyPortable(w *Wavefront) {
	w.AtNode.Len, w.AtPacket.Len, w.AtQuadrics.Len = 0, 0, 0
	queues := w.queues()
	for i, ref := range w.Ready.Refs[:w.Ready.Len] {
		queues[ref.Kind()].Add(w.Ready.Rays[i], ref)
	}
	w.Ready.Len = 0
}

func visitNodesPortable(w *Wavefront) {
	for i, ray := range w.AtNode.Rays[:w.AtNode.Len] {
		r := &w.Rays[ray]
		r.visitNode(&w.Search, w.node(r, w.AtNode.Refs[i]))
		w.Ready.Add(ray, r.Pop())
	}
}

func visitPacketsPortable(w *Wavefront) {
	w.AtHit.Len = 0
	for i, ray := range w.AtPacket.Rays[:w.AtPacket.Len] {
		r, ref := &w.Rays[ray], w.AtPacket.Refs[i]
		if r.intersect(&w.storage(r).Packets[ref.Index()], &w.Distances[w.AtHit.Len]) {
			w.AtHit.Add(ray, ref)
		} else {
			w.Ready.Add(ray, r.Pop())
		}
	}
}

func acceptHitsPortable(w *Wavefront) {
	for i, ray := range w.AtHit.Rays[:w.AtHit.Len] {
		r, ref := &w.Rays[ray], w.AtHit.Refs[i]
		if r.accept(&w.Search, &w.storage(r).Packets[ref.Index()], w.Distances[i]) {
			w.Ready.Add(ray, r.Pop())
		} else {
			w.Parked.Add(ray, ref)
		}
	}
}

func visitQuadricsPortable(w *Wavefront) {
	for i, ray := range w.AtQuadrics.Rays[:w.AtQuadrics.Len] {
		r, ref := &w.Rays[ray], w.AtQuadrics.Refs[i]
		r.pierce(&w.Search, &w.storage(r).Quadrics[ref.Index()])
		if r.Suspects == 0 {
			w.Ready.Add(ray, r.Pop())
		} else {
			w.Parked.Add(ray, ref)
		}
	}
}

// Descend takes one ray from a child until the caller is needed, by the visits that a [Wavefront]
// would give it, and returns where. After MostVisits it stops at a node instead.
func (s *Search) Descend(r *Ray, from Ref) Ref {
	r.Refs[r.Top] = from
	runOn(s, r, descendVector, descendPortable)
	return r.Refs[r.Top]
}

// MostVisits bounds the nodes of one call, which cannot be preempted.
const MostVisits = 1 << 12

// descendPortable takes and leaves its place just above the top of the stack.
func descendPortable(s *Search, r *Ray) {
	var distances Distances
	for ref, limit := r.Refs[r.Top], s.NodeVisits+MostVisits; ; ref = r.Pop() {
		r.Refs[r.Top] = ref
		switch {
		case ref.IsNode() && s.NodeVisits < limit:
			s.NodeVisits++
			r.visitNode(s, s.node(r, ref))
		case ref.Kind() == PacketRef:
			s.PacketVisits++
			p := &s.storage(r).Packets[ref.Index()]
			if r.intersect(p, &distances) && !r.accept(s, p, distances) {
				return
			}
		case ref.Kind() == QuadricsRef:
			s.PacketVisits++
			r.pierce(s, &s.storage(r).Quadrics[ref.Index()])
			if r.Suspects != 0 {
				return
			}
		default:
			return
		}
	}
}
