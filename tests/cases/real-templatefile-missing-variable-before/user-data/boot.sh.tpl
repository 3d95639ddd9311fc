#!/bin/sh
%{ for k, v in labels ~}
echo ${k}=${v} >> "$${HOME}/labels"
%{ endfor ~}
bootstrap ${cluster} ${extra_args}
