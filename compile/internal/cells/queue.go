package cells

// queueBlock is how many spans one piece of a queue holds.
const queueBlock = 512

// queues is several queues of spans that share their memory. A flood keeps one for each
// band of heights, and each is long for only a short while.
type queues struct {
	blocks [][][]spanRef // by queue, oldest first
	spare  [][]spanRef
}

func (q *queues) push(queue int, s spanRef) {
	blocks := q.blocks[queue]
	if len(blocks) == 0 || len(blocks[len(blocks)-1]) == queueBlock {
		if len(q.spare) == 0 {
			q.spare = append(q.spare, make([]spanRef, 0, queueBlock))
		}
		blocks, q.spare = append(blocks, q.spare[len(q.spare)-1]), q.spare[:len(q.spare)-1]
		q.blocks[queue] = blocks
	}
	last := &blocks[len(blocks)-1]
	*last = append(*last, s)
}

// drain empties a queue in order, including the spans that are pushed meanwhile.
func (q *queues) drain(queue int, visit func(spanRef)) {
	for len(q.blocks[queue]) > 0 {
		for n := 0; n < len(q.blocks[queue][0]); n++ {
			visit(q.blocks[queue][0][n])
		}
		q.spare, q.blocks[queue] = append(q.spare, q.blocks[queue][0][:0]), q.blocks[queue][1:]
	}
}
