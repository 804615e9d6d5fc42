package media

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/diskfs/go-diskfs/filesystem/iso9660"
	"github.com/diskfs/go-diskfs/partition/gpt"
	"github.com/google/uuid"
)

// Where a disk holds the BIOS loader and the volume.
const (
	diskLoaderOffset = 32 << 10
	diskVolumeOffset = mebibyte
)

// Disk returns a GPT disk, for a USB stick or a virtual machine, that boots an
// ELF file linked for Platform and gives it a kernel command line.
//
// Like CD, it sets SOURCE_DATE_EPOCH in the process, unless that is set.
func Disk(image []byte, commandLine string) ([]byte, error) {
	p, v, err := prepare(image, commandLine)
	if err != nil {
		return nil, err
	}
	disk := make([]byte, diskVolumeOffset+len(v.bytes)+mebibyte)
	copy(disk, bootSector(diskLoaderOffset/diskSector))
	copy(disk[diskLoaderOffset:], newBIOSLoader(p, loaderAddress, diskVolumeOffset+v.payloadOffset, diskSector))
	copy(disk[diskVolumeOffset:], v.bytes)

	// Firmware tells disks apart by their GUIDs, so those of different programs differ.
	id := uuid.NewSHA1(uuid.Nil, p.bytes)
	partition := func(index int, name string, kind gpt.Type, start, end int) *gpt.Partition {
		return &gpt.Partition{
			Index: index, Name: name, Type: kind, GUID: uuid.NewSHA1(id, []byte(name)).String(),
			Start: uint64(start / diskSector), End: uint64(end/diskSector - 1),
		}
	}
	table := gpt.Table{
		LogicalSectorSize: diskSector, PhysicalSectorSize: diskSector, GUID: id.String(), ProtectiveMBR: true,
		Partitions: []*gpt.Partition{
			partition(1, "Redline", gpt.EFISystemPartition, diskVolumeOffset, diskVolumeOffset+len(v.bytes)),
			partition(2, "BIOS loader", gpt.BIOSBoot, diskLoaderOffset, diskVolumeOffset),
		},
	}
	return disk, table.Write(newMemory(disk), int64(len(disk)))
}

func prepare(image []byte, commandLine string) (*payload, *volume, error) {
	p, err := newPayload(image, commandLine)
	if err != nil {
		return nil, nil, err
	}
	v, err := newVolume(p)
	return p, v, err
}

const cdSector = 2048

// CD returns an ISO 9660 image with El Torito boot entries, and is otherwise like Disk.
func CD(image []byte, commandLine string) ([]byte, error) {
	p, v, err := prepare(image, commandLine)
	if err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp("", "redline-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	const loaderName, volumeName = "BIOS.BIN", "EFI.IMG"
	// The loader is filled in once the volume has its place.
	for name, contents := range map[string][]byte{loaderName: make([]byte, biosLoaderSize), volumeName: v.bytes} {
		if err := os.WriteFile(filepath.Join(folder, name), contents, 0o666); err != nil {
			return nil, err
		}
	}

	cd := make([]byte, len(v.bytes)+mebibyte)
	system, err := iso9660.Create(storage(cd), int64(len(cd)), 0, cdSector, folder)
	if err != nil {
		return nil, err
	}
	err = system.Finalize(iso9660.FinalizeOptions{VolumeIdentifier: volumeLabel, ElTorito: &iso9660.ElTorito{
		Entries: []*iso9660.ElToritoEntry{
			{Platform: iso9660.BIOS, BootFile: "/" + loaderName},
			{Platform: iso9660.EFI, BootFile: "/" + volumeName},
		},
	}})
	if err != nil {
		return nil, err
	}
	loaderOffset, volumeOffset, err := bootFiles(newMemory(cd))
	if err != nil {
		return nil, err
	}
	copy(cd[loaderOffset:], newBIOSLoader(p, bootAddress, int(volumeOffset)+v.payloadOffset, cdSector))
	return cd, nil
}

const (
	bootRecordOffset = 17 * cdSector
	elToritoMagic    = "\x00CD001\x01EL TORITO"
	gptMagic         = "EFI PART"
)

// bootFiles reads the places of a CD's two boot files from its catalog.
func bootFiles(cd io.ReaderAt) (loader, volume int64, err error) {
	const catalogField, entrySize, fileField = 71, 32, 8
	follow := func(offset int64) int64 {
		var sector uint32
		err = errors.Join(err, binary.Read(io.NewSectionReader(cd, offset, 4), binary.LittleEndian, &sector))
		return int64(sector) * cdSector
	}
	// The catalog has a header before each entry.
	catalog := follow(bootRecordOffset + catalogField)
	loader, volume = follow(catalog+entrySize+fileField), follow(catalog+3*entrySize+fileField)
	return loader, volume, err
}

func holds(file io.ReaderAt, offset int64, magic string) bool {
	found := make([]byte, len(magic))
	_, err := file.ReadAt(found, offset)
	return err == nil && string(found) == magic
}

// IsMedium reports whether a file is a GPT disk or a bootable CD.
func IsMedium(file io.ReaderAt) bool {
	return holds(file, diskSector, gptMagic) || holds(file, bootRecordOffset, elToritoMagic)
}

// Extract returns the ELF file on a medium that Disk or CD made.
func Extract(medium *os.File) ([]byte, error) {
	info, err := medium.Stat()
	if err != nil {
		return nil, err
	}
	var image []byte
	offset := int64(diskVolumeOffset)
	if holds(medium, bootRecordOffset, elToritoMagic) {
		_, offset, err = bootFiles(medium)
	}
	if err == nil {
		image, err = imageIn(medium, offset, info.Size()-offset)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not a disk or CD that redline built: %w", medium.Name(), err)
	}
	return image, nil
}
