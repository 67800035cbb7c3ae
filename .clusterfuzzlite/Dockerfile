FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
COPY --from=mambaorg/micromamba /bin/micromamba /usr/local/bin/
COPY . $SRC/ftprove
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/ftprove
RUN bash -c 'source scripts/lib.sh && need_packages "${program_packages[@]}" zip && need_toolchain'
