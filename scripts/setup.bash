# What the scripts share: each need_* function finds a tool or installs it.
# Messages go to stderr, since stdout is the program's.

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# redline looks for the SDK under this folder too.
data=${XDG_DATA_HOME:-$HOME/.local/share}/redline
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1
# A release is built this way. Building everything so lets all the scripts share Go's cache.
export CGO_ENABLED=0 GOFLAGS="${GOFLAGS:-} -trimpath"

say() { printf 'redline: %s\n' "$*" >&2; }
fail() { say "$@"; exit 125; }
have() { command -v "$1" >/dev/null; }

# as_root runs a command with root's rights, after asking once on the terminal.
sudo_answer=
as_root() {
	if ((EUID == 0)); then
		"$@"
		return
	fi
	if [[ -z $sudo_answer ]]; then
		sudo_answer=no
		if have sudo && (: </dev/tty) 2>/dev/null; then
			read -r -p "redline: install system packages with sudo, starting with '$*'? [y/N] " sudo_answer </dev/tty
		fi
	fi
	[[ $sudo_answer == [yY]* ]] && sudo "$@"
}

# system_install DEBIAN FEDORA ARCH installs a package by its name on this system.
apt_updated=
system_install() {
	if have apt-get; then
		if [[ -z $apt_updated ]]; then
			apt_updated=yes
			as_root apt-get update -qq || true
		fi
		apt-cache show "$1" >/dev/null 2>&1 || return
		say "installing $1 with apt-get"
		as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$1"
	elif have dnf; then
		say "installing $2 with dnf"
		as_root dnf install -qy --setopt=install_weak_deps=False "$2"
	elif have pacman; then
		say "installing $3 with pacman"
		as_root pacman -S --needed --noconfirm "$3"
	else
		return 1
	fi
} </dev/null >&2

# conda_install FOLDER PACKAGE
conda_install() {
	local conda
	conda=$(command -v micromamba || command -v conda) || return
	say "installing $2 from conda-forge in $1"
	"$conda" create --quiet --yes --prefix "$1" --override-channels --channel conda-forge "$2"
} </dev/null >&2

download() {
	if have curl; then curl -fsSL "$1"; else wget -qO- "$1"; fi
}

# go_works succeeds if go is as new as go.mod asks, or can fetch a toolchain that is.
go_works() { (cd "$root" && go list -m) >/dev/null 2>&1; }

need_go() {
	go_works && return
	export PATH=$data/go/bin:$PATH GOTOOLCHAIN=auto
	unset GOROOT
	go_works && return
	local version
	version=$(sed -n 's/^go //p' "$root/go.mod")
	if ! conda_install "$data/go" "go-nocgo>=$version"; then
		say "installing Go $version from go.dev in $data/go"
		mkdir -p "$data"
		download "https://go.dev/dl/go$version.linux-amd64.tar.gz" | tar -xzC "$data" || true
	fi
	hash -r
	go_works || fail "Go $version or later is needed: install it from https://go.dev/dl"
}

# sdk_found leaves the folder of dotnet in sdk.
sdk_found() {
	local folder on_path=
	have dotnet && on_path=$(dirname "$(readlink -f "$(command -v dotnet)")")
	for folder in "${DOTNET_ROOT:-}" "$on_path" "$data/conda/lib/dotnet" "$data/dotnet"; do
		[[ -n $folder ]] || continue
		set -- "$folder"/sdk/10.0.*/dotnet.dll
		[[ -f $1 ]] && sdk=$folder && return
	done
	return 1
}

need_sdk() {
	sdk_found && return
	system_install dotnet-sdk-10.0 dotnet-sdk-10.0 dotnet-sdk-10.0 && sdk_found && return
	conda_install "$data/conda" dotnet-sdk=10 && sdk_found && return
	say "installing the .NET 10 SDK with Microsoft's script in $data/dotnet"
	download https://dot.net/v1/dotnet-install.sh | bash -s -- --channel 10.0 --install-dir "$data/dotnet" --no-path >&2 || true
	# The other two ways bring ICU along. A build needs it for a program that uses cultures.
	[[ $(PATH=$PATH:/sbin ldconfig -p) == *libicuuc* ]] || system_install libicu-dev libicu icu || say "install libicu to build programs that use cultures"
	sdk_found || fail "the .NET 10 SDK is needed: install it from https://dotnet.microsoft.com/download"
}

# need_command COMMAND DEBIAN FEDORA ARCH
need_command() {
	have "$1" && return
	system_install "$2" "$3" "$4" || true
	have "$1" || fail "$1 is needed: install it (on Debian or Ubuntu: sudo apt-get install --no-install-recommends $2)"
}

need_qemu() { need_command qemu-system-x86_64 qemu-system-x86 qemu-system-x86-core qemu-system-x86; }
need_ovmf() {
	[[ -e /usr/share/ovmf/OVMF.fd ]] || system_install ovmf edk2-ovmf edk2-ovmf || fail "UEFI firmware for QEMU is needed: install ovmf"
}
need_grub() {
	[[ -d /usr/lib/grub/i386-pc ]] || system_install grub-pc-bin grub2-pc-modules grub || fail "GRUB is needed: install grub-pc-bin"
}
need_git() { need_command git git git git; }
need_gdb() { need_command gdb gdb gdb gdb; }
need_time_zones() {
	[[ -e /usr/share/zoneinfo/Europe/Berlin ]] || system_install tzdata tzdata tzdata || fail "the time zone database is needed: install tzdata"
}
need_ilasm() { need_command ilasm mono-devel mono-devel mono; }

build_redline() {
	[[ -x $root/bin/redline ]] || say "building bin/redline"
	go build -C "$root" -buildvcs=false -o bin/redline ./cmd/redline >&2 || fail "redline did not build"
}
