package bsp

import (
	"crypto/sha256"
	"encoding/binary"
	"hash/crc32"
	"io"
	"strconv"
	"sync"
)

// checksums describe a file's bytes.
type checksums struct {
	sha256 [sha256.Size]byte
	crc    uint32
	size   int64
}

// hashAndClose hashes f in the background and returns a function that waits for
// the result. It closes f when parsed is closed too.
func hashAndClose(f file, parsed <-chan struct{}) func() checksums {
	wait := sync.OnceValue(func() checksums {
		sha, crc := sha256.New(), crc32.NewIEEE()
		// A read error leaves sums that match no map, which is the safe outcome.
		size, _ := io.Copy(io.MultiWriter(sha, crc), io.NewSectionReader(f, 0, f.size))
		return checksums{[sha256.Size]byte(sha.Sum(nil)), crc.Sum32(), size}
	})
	go func() {
		wait()
		<-parsed
		f.close()
	}()
	return wait
}

// Fingerprint changes when the map, its entity file or its map script does, or what shader scripts say of its
// materials. Like [Map.SHA256], it waits for the hashing.
func (m *Map) Fingerprint() [sha256.Size]byte {
	var sums checksums
	if m.checksums != nil {
		sums = m.checksums()
	}
	return fingerprint(sums.crc, sums.size, m.Materials, m.beside)
}

// fingerprint builds on the CRC, which is much quicker than SHA-256, because every
// map of a game is checked to find those that need a rebuild.
func fingerprint(crc uint32, size int64, materials []Material, beside companions) [sha256.Size]byte {
	b := binary.LittleEndian.AppendUint32(nil, crc)
	b = binary.LittleEndian.AppendUint64(b, uint64(size))
	for _, material := range materials {
		b = append(append(b, byte(material.Script)), material.Opening...)
	}
	if entities := beside.entities; entities.text != "" {
		b = append(strconv.AppendBool(b, entities.applies), entities.text...)
	}
	return sha256.Sum256(append(b, beside.script...))
}
