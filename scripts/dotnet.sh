#!/usr/bin/env bash
# Usage: dotnet.sh ARGUMENTS... Runs .NET 8 for the C# SDK's tests and linting, with no need to reach NuGet: the first run
# compiles Google.Protobuf from Debian's source into the user's cache. Exits with 77, a skip, when .NET cannot be had.
set -euo pipefail
scripts=$(dirname "$0")

# The reference pack is part of .NET 8's SDK, and without it a build would ask NuGet.
DOTNET_ROOT=$(dirname "$(readlink -f "$(command -v dotnet || echo /)")")
if [[ ! -d $DOTNET_ROOT/packs/NETStandard.Library.Ref ]] || ! compgen -G "$DOTNET_ROOT/sdk/8.*" >/dev/null; then
    DOTNET_ROOT=$("$scripts/install_conda.sh" dotnet-sdk=8)/lib/dotnet
fi
cache=${XDG_CACHE_HOME:-$HOME/.cache}/hearsay-dotnet
folder=$cache/protobuf-$(protoc --version | cut -d ' ' -f 2)
export DOTNET_ROOT DOTNET_CLI_HOME=$cache DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_TieredPGO=0 \
    DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=0 DOTNET_EnableDiagnostics=0 \
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false \
    RestoreSources=$folder NuGetAudit=false GoogleProtobufDll=$folder/Google.Protobuf.dll

compile_protobuf() {
    local sdks=("$DOTNET_ROOT"/sdk/8.*) references=() reference sources
    echo "Compiling Google.Protobuf into $folder"
    "$scripts/fetch_debian_source.sh" protobuf-compiler "$folder/source" >/dev/null
    # C# 11 is stricter about references than the compiler that this source was written for.
    sed -i '/void Initialize(ReadOnlySpan/s/ref ParserInternalState/scoped &/' \
        "$folder/source/csharp/src/Google.Protobuf/ParseContext.cs"
    mapfile -t sources < <(find "$folder/source/csharp/src/Google.Protobuf" -name '*.cs')
    for reference in "$DOTNET_ROOT"/packs/NETStandard.Library.Ref/*/ref/netstandard2.1/{netstandard,mscorlib}.dll \
        "${sdks[0]}/Sdks/Microsoft.NET.Sdk/tools/net472/System.Runtime.CompilerServices.Unsafe.dll"; do
        references+=("-reference:$reference")
    done
    "$DOTNET_ROOT/dotnet" "${sdks[0]}/Roslyn/bincore/csc.dll" -nologo -target:library -optimize -unsafe -warn:0 \
        -langversion:11 -define:GOOGLE_PROTOBUF_SUPPORT_FAST_STRING "${references[@]}" "-out:$GoogleProtobufDll" "${sources[@]}"
    rm -rf "$folder/source"
}

mkdir -p "$folder"
if [[ ! -f $folder/done ]]; then
    {
        flock 9
        [[ -f $folder/done ]] || compile_protobuf
        touch "$folder/done"
    } 9>"$cache/lock" >&2
fi
exec "$DOTNET_ROOT/dotnet" "$@"
